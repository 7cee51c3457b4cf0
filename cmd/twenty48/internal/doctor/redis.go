package doctor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"twenty48/storage"
	"twenty48/storage/redisconn"
)

var memoryStore = finding{warning, "redis", "REDIS_URL=memory forgets every game and score when the bot stops", "point it at a real Redis to keep them"}

func checkRedis(ctx context.Context, config redisconn.Config) []finding {
	if config.URL == redisconn.Memory {
		return []finding{memoryStore}
	}
	conn, err := redisconn.Open(ctx, config)
	if err != nil {
		return []finding{failed("redis", err)}
	}
	defer conn.Close()

	findings := []finding{checkWrite(ctx, storage.New(conn.UniversalClient))}
	masters, err := conn.Masters(ctx)
	if err != nil {
		findings = append(findings, finding{failure, "redis", fmt.Sprintf("a master does not answer (%v)", err), "start it, or promote its replica"})
	}
	for _, node := range masters {
		findings = append(findings, checkVersion(node, cmp.Or(node.Addr, config.String())), checkPersistence(node), checkEviction(node))
		// The trial write reaches only one master of a Cluster.
		if node.Addr != "" && node.MaxMemory > 0 && node.UsedMemory >= node.MaxMemory {
			findings = append(findings, finding{failure, "write", node.Addr + " has reached maxmemory", refusalFixes[storage.OutOfMemory]})
		}
	}
	return findings
}

// checkWrite tries the commands that a move needs, then those that posting results needs.
func checkWrite(ctx context.Context, store *storage.Store) finding {
	if err := tryStore(ctx, store); err != nil {
		return failed("write", Explain(err))
	}
	const noApp = 0 // so that no real call has to wait; the booking expires at once
	_, err := store.ReserveCall(ctx, noApp, time.Millisecond)
	if refusal, ok := refusalOf(err); ok {
		return finding{warning, "write", "moves are stored, but results cannot be posted: " + refusal.text, refusal.fix}
	} else if err != nil {
		return failed("write", err)
	}
	return passed("write", "a write through the script works")
}

func tryStore(ctx context.Context, store *storage.Store) error {
	if err := store.CheckWrite(ctx); err != nil {
		return err
	}
	return store.CheckRestored(ctx)
}

var refusalFixes = map[storage.Cause]string{
	storage.OutOfMemory: "raise maxmemory, or take a larger plan",
	storage.ReadOnly:    "point REDIS_URL at the master, or wait for the failover to end",
	storage.CannotSave:  `free disk space (Redis's log has the cause), then run "BGSAVE"`,
	storage.NoScripts:   "remove any rename-command of EVAL or EVALSHA from redis.conf, or else " + redisconn.ACLFix,
	storage.Forbidden:   redisconn.ACLFix,
	storage.Restoring:   "let it finish, or run restore again with the same file",
}

func refusalOf(err error) (finding, bool) {
	refused, ok := errors.AsType[*storage.RefusedError](err)
	if !ok {
		return finding{}, false
	}
	return finding{failure, "write", "Redis refuses, as " + string(refused.Cause), refusalFixes[refused.Cause]}, true
}

// Explain replaces Redis's refusal with its cause and fix. It returns any other error as it is.
func Explain(err error) error {
	if refusal, ok := refusalOf(err); ok {
		return errors.New(refusal.String())
	}
	return err
}

// CheckUsable fails for an ACL that forbids moves and for an unfinished restore. A Redis that is
// full or read-only passes: the bot recovers by itself when Redis does.
func CheckUsable(ctx context.Context, store *storage.Store) error {
	err := tryStore(ctx, store)
	refused, ok := errors.AsType[*storage.RefusedError](err)
	if errors.Is(err, storage.ErrUnfinishedRestore) || ok && (refused.Cause == storage.NoScripts || refused.Cause == storage.Forbidden) {
		return Explain(err)
	}
	return nil
}

// CheckReady says in a few words why Redis cannot store a move now, or returns nil.
func CheckReady(ctx context.Context, store *storage.Store) error {
	err := tryStore(ctx, store)
	if refusal, ok := refusalOf(err); ok {
		return errors.New(refusal.text)
	} else if errors.Is(err, storage.ErrUnavailable) {
		return errors.New("no answer from Redis")
	}
	return err
}

// RedisWarnings says if this Redis refuses some writes, and how it can lose or evict games.
func RedisWarnings(ctx context.Context, config redisconn.Config, conn *redisconn.Conn) (warnings []string) {
	if config.URL == redisconn.Memory {
		return []string{memoryStore.String()}
	}
	if write := checkWrite(ctx, storage.New(conn.UniversalClient)); write.grade != healthy && ctx.Err() == nil {
		warnings = append(warnings, write.String())
	}
	var findings []finding
	masters, _ := conn.Masters(ctx) // a master that is down is logged when a move needs it
	for _, node := range masters {
		findings = append(findings, checkPersistence(node), checkEviction(node))
	}
	if risks := failuresOf(findings); len(risks) > 0 {
		warnings = append(warnings, "this Redis can lose games: "+strings.Join(risks, "; "))
	}
	return warnings
}

// configFix says how to change one of Redis's settings.
func configFix(node redisconn.Node, setting string) string {
	if !node.Configurable {
		return fmt.Sprintf("CONFIG is withheld, so choose what amounts to %q in your provider's console, or in redis.conf if the Redis is yours", setting)
	}
	return fmt.Sprintf(`run "CONFIG SET %s", and put the same in redis.conf`, setting)
}

func checkVersion(node redisconn.Node, addr string) finding {
	const subject = "redis"
	switch {
	case node.Version == "":
		return finding{warning, subject, addr + " does not tell its version", "make sure that it is " + redisconn.OldestVersion + " or later"}
	case node.TooOld():
		return finding{failure, subject, addr + " is version " + node.Version, "upgrade it to " + redisconn.OldestVersion + " or later"}
	}
	return passed(subject, addr+" is version "+node.Version)
}

func checkPersistence(node redisconn.Node) finding {
	const subject = "persistence"
	switch {
	case node.SaveFailing:
		return finding{failure, subject, "the last write to disk failed", refusalFixes[storage.CannotSave]}
	case node.AppendOnly == "":
		return finding{warning, subject, "Redis does not tell whether it writes to disk", `make sure that it has "appendonly yes"`}
	case node.AppendOnly == "no":
		return finding{failure, subject, "the append-only file is off, so a crash loses everything since the last snapshot",
			configFix(node, "appendonly yes")}
	case node.AppendFsync == "no":
		return finding{warning, subject, "appendfsync is no, so a power cut can lose about 30 seconds of play", configFix(node, "appendfsync everysec")}
	}
	return passed(subject, "append-only file, appendfsync "+cmp.Or(node.AppendFsync, "not told"))
}

func checkEviction(node redisconn.Node) finding {
	const subject = "eviction"
	policy, fix := "maxmemory-policy is "+node.EvictionPolicy, configFix(node, "maxmemory-policy noeviction")
	switch {
	case node.EvictionPolicy == "":
		return finding{warning, subject, "Redis does not tell its maxmemory-policy", "make sure that it is noeviction"}
	case strings.HasPrefix(node.EvictionPolicy, "volatile"):
		return finding{failure, subject, policy + ", so a full Redis deletes contests and weekly leaderboards early", fix}
	case node.EvictionPolicy != "noeviction":
		return finding{failure, subject, policy + ", so a full Redis deletes games", fix}
	case node.MaxMemory > 0 && node.UsedMemory > node.MaxMemory/10*9:
		return finding{warning, subject, "over 90% of maxmemory is used, and moves are refused at 100%", refusalFixes[storage.OutOfMemory]}
	}
	return passed(subject, policy)
}
