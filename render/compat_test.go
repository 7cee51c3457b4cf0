package render_test

import (
	"fmt"
	"go/ast"
	"os"
	"regexp"
	"testing"

	"twenty48/render"
)

func TestReleasedNoticesAreTheCataloguesEnglish(t *testing.T) {
	for key, released := range map[render.Key]render.Notice{
		"notice.forgotten":          render.Forgotten,
		"notice.forget_failed":      render.ForgetFailed,
		"notice.admin_only":         render.AdminOnly,
		"notice.duel_yourself":      render.DuelYourself,
		"notice.duel_bot":           render.DuelBot,
		"notice.duel_stranger":      render.DuelStranger,
		"notice.duel_lately":        render.DuelLately,
		"notice.duel_too_many":      render.DuelTooMany,
		"notice.duel_rival_busy":    render.DuelRivalBusy,
		"notice.duel_not_yours":     render.DuelNotYours,
		"notice.duel_not_asked":     render.DuelNotAsked,
		"notice.duel_gone":          render.DuelGone,
		"notice.store_away":         render.StoreAway,
		"notice.store_unsure":       render.StoreUnsure,
		"notice.crowded":            render.Crowded,
		"notice.late":               render.Late,
		"notice.too_fast":           render.TooFast,
		"notice.busy":               render.Busy,
		"notice.damaged":            render.Damaged,
		"notice.failed":             render.Failed,
		"notice.unknown":            render.Unknown,
		"notice.already_done":       render.AlreadyDone,
		"notice.cancelled":          render.Cancelled,
		"notice.gone":               render.Gone,
		"notice.no_game":            render.NoGame,
		"notice.game_over":          render.GameOver,
		"notice.no_finished_game":   render.NoFinishedGame,
		"notice.no_record":          render.NoRecord,
		"notice.not_reviewable":     render.NotReviewable,
		"notice.no_aids":            render.NoAids,
		"notice.server_only":        render.ServerOnly,
		"notice.own_stats_only":     render.OwnStatsOnly,
		"notice.reactions_private":  render.ReactionsPrivate,
		"notice.reactions_not_here": render.ReactionsNotHere,
		"notice.reactions_hosting":  render.ReactionsHosting,
		"notice.reactions_failed":   render.ReactionsFailed,
	} {
		if now := render.English().Notice(key); now != released {
			t.Errorf("%s is %q, but its constant %q", key, now, released)
		}
	}
}

func TestTheBotCallsNoEnglishWrapper(t *testing.T) {
	wrappers := map[string]bool{}
	for _, match := range regexp.MustCompile(`(?m)^(?:func (\w+)\(|\t(\w+) +Notice =)`).FindAllStringSubmatch(string(must(os.ReadFile("compat.go"))), -1) {
		wrappers[match[1]+match[2]] = true
	}
	if !wrappers["Board"] || !wrappers["Busy"] {
		t.Fatal("the wrappers were not found")
	}
	inspectSource(t, "../bot", func(node ast.Node) {
		if use, ok := node.(*ast.SelectorExpr); ok && fmt.Sprint(use.X) == "render" && wrappers[use.Sel.Name] {
			t.Errorf("render.%s is English for every reader: use the printer's", use.Sel.Name)
		}
	})
}
