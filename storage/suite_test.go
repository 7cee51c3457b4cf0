// The suite drives the store through its one caller, package play, on every kind of Redis.
package storage_test

import (
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"

	"twenty48/engine/expect"
	"twenty48/storage/redisconn"
	"twenty48/storage/redistest"
)

// scenarios each start on an empty Redis, and end with [world.audit].
var scenarios = []func(*world){
	soloGameIsStoredMoveByMove,
	eachSizeAndScopeHasItsOwnGame,
	undoFreezesTheRankedScore,
	concurrentInputsEachCountOnce,
	concurrentRepeatsCountOnce,
	pruningKeepsLatestRecordAndUnfinishedGames,

	tiesShareARankAcrossPages,
	onlyABetterGameReplacesAnEntry,
	gameBelongsToTheWeekItBeganIn,
	resetEmptiesOneSizeForGood,
	resetDuringAMoveKeepsItsScoreOut,
	adminRemovalTouchesOnePlayer,
	leaguesBegunInFormat3AreBuiltBesideOtherWrites,
	anUpgradeThatRunsShortOfTimeIsResumed,
	turnoutCountsNobodyTwice,
	damageToOnePartLeavesTheRestReadable,
	hiddenScoresComeBackWithAMove,
	theChaseNamesTheNextMemberToPass,

	dailySeedIsSharedWithinAServer,
	dailyStopsCountingAtMidnight,
	duelFinishedByBothAtOnceCountsOnce,
	duelDeadlinesAreSettledByTheNextRead,

	aDueServerIsInOneProcessesHandsAtATime,
	whatFallsDueDoesNotWaitBehindABacklog,
	aWinnerWhoIsForgottenMeanwhileGetsNoTitle,
	titlesGoWithTheirScores,
	closedEventsKeepTheirStandingsUntilDeleted,
	aLeaguesWinnerWhoIsRemovedMeanwhileGetsNoTitle,

	oneOfFiftyGetsTheTurn,
	aTurnIsAppliedOnce,
	puzzlesAndRelaysAreForgottenAndDeleted,

	exportHoldsEveryScope,
	forgetLeavesNoTrace,
	forgetGivesNoSecondDaily,
	departedServerIsDeletedAfterThirtyDays,
	playInADepartedServerEndsTheCount,
	forgetSucceedsOnlyIfItLeavesNoTrace,
	aDeletionThatMeetsAKeyOfTheWrongTypeIsUnfinished,
	invitationThatRacesForgetCanBeForgotten,
	crossedInvitationsOpenOneDuel,

	lostRepliesChangeNothingTwice,
	lostReplyOvertakenByOtherMoves,
	everyWriteWhoseReplyIsLostSaysSo,
	flushedScriptsAreLoadedAgain,
	keyOfTheWrongTypeStopsTheWholeCommit,
	damagedRecordIsReportedAndLeftAlone,
	damagedLogIsReportedAndLeftAlone,
	damagedRecordsCanBeExportedAndForgotten,

	frozenDataOpensAndPlaysOn,
}

// deployment is a running Redis of any kind.
type deployment struct {
	connect func(testing.TB) redis.UniversalClient
	masters []redis.UniversalClient
}

func oneMaster(t *testing.T, address redistest.Address) deployment {
	connect := connector(address)
	return deployment{connect: connect, masters: []redis.UniversalClient{connect(t)}}
}

// connector opens clients like the bot's, but patient ones: a busy machine must not add faults of its own.
func connector(address redistest.Address) func(testing.TB) redis.UniversalClient {
	config, separator := address.Config(), "?"
	if strings.Contains(config.URL, separator) {
		separator = "&"
	}
	config.URL += separator + "dial_timeout=1m&read_timeout=1m&write_timeout=1m&pool_timeout=1m"
	return func(tb testing.TB) redis.UniversalClient { return open(tb, config) }
}

func open(tb testing.TB, config redisconn.Config) *redisconn.Conn {
	conn, err := redisconn.Open(tb.Context(), config)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = conn.Close() })
	return conn
}

// embedded is the store of REDIS_URL=memory.
func embedded(t *testing.T) deployment {
	options := open(t, redisconn.Config{URL: redisconn.Memory}).UniversalClient.(*redis.Client).Options()
	connect := func(tb testing.TB) redis.UniversalClient {
		return closedAtEnd(tb, redis.NewClient(&redis.Options{
			Addr: options.Addr, Password: options.Password, Dialer: options.Dialer, MaxRetries: -1, ReadTimeout: patience,
		}))
	}
	return deployment{connect: connect, masters: []redis.UniversalClient{connect(t)}}
}

func closedAtEnd(tb testing.TB, client *redis.Client) *redis.Client {
	tb.Cleanup(func() { _ = client.Close() })
	return client
}

func (d deployment) runScenarios(t *testing.T) {
	for _, scenario := range scenarios {
		name := runtime.FuncForPC(reflect.ValueOf(scenario).Pointer()).Name()
		t.Run(name[strings.LastIndex(name, ".")+1:], func(t *testing.T) {
			w := newWorld(t, d)
			scenario(w)
			w.audit()
		})
	}
}

func TestEmbedded(t *testing.T) {
	t.Parallel()
	embedded(t).runScenarios(t)
}

func TestStandalone(t *testing.T) {
	t.Parallel()
	oneMaster(t, redistest.StartReal(t).Address).runScenarios(t)
}

func TestCluster(t *testing.T) {
	t.Parallel()
	cluster := redistest.StartCluster(t)
	d := deployment{connect: connector(cluster.Address)}
	for _, node := range cluster.Nodes {
		d.masters = append(d.masters, closedAtEnd(t, redis.NewClient(&redis.Options{Addr: node.Addr(), ReadTimeout: patience})))
	}
	t.Run("the suite's scopes lie on every node", func(t *testing.T) {
		w := newWorld(t, d)
		w.populate()
		for i, master := range d.masters {
			if expect.Must(master.DBSize(w.ctx).Result())(w) == 0 {
				t.Errorf("node %d holds no key", i)
			}
		}
	})
	d.runScenarios(t)
}

func TestSentinel(t *testing.T) {
	t.Parallel()
	group := redistest.StartSentinel(t)
	d := oneMaster(t, group.Address)
	t.Run("playGoesOnThroughAFailover", func(t *testing.T) {
		w := newWorld(t, d)
		playGoesOnThroughAFailover(w, group)
		w.audit()
	})
	d.runScenarios(t) // on the promoted replica
}
