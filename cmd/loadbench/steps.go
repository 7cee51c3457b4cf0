package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"twenty48/bot/simulator"
	"twenty48/engine/match"
	"twenty48/render"
)

const (
	day  = 24 * time.Hour
	week = 7 * day
)

// play is one play of a row.
type play struct {
	*server
	cast  map[string]*player
	actor *player // who takes the next step
}

func (s *server) newPlay() *play {
	channel := s.results.Server.AddChannel("games")
	cast := map[string]*player{"ada": s.addPlayer(channel), "bob": s.addPlayer(channel), "admin": {Seat: s.admin.In(channel)}}
	return &play{server: s, cast: cast, actor: cast["ada"]}
}

// take takes one step of a row, and waits for all that follows from it.
func (p *play) take(ctx context.Context, step string) error {
	mark, what := splitStep(step)
	if actor, named := p.cast[mark]; named {
		p.actor = actor
	}
	posts := p.posts.Load()
	if err := p.do(ctx, what); err != nil {
		return fmt.Errorf("%s: %w", step, err)
	}
	if err := p.discord.Wait(ctx, func() bool { return mark != "post" || p.posts.Load() > posts }); err != nil {
		return fmt.Errorf("%s: the bot posts nothing: %w", step, err)
	}
	if err := p.settle(ctx); err != nil {
		return fmt.Errorf("%s: the bot does not come to rest: %w", step, err)
	}
	return nil
}

// splitStep parts a step such as "bob: accept" at its mark, if it has one.
func splitStep(step string) (mark, what string) {
	if mark, what, marked := strings.Cut(step, ": "); marked {
		return mark, what
	}
	return "", step
}

func (p *play) do(ctx context.Context, what string) error {
	// A minute after the hour, whatever closes on the hour has closed.
	until := func(period time.Duration) time.Duration {
		now := p.discord.Now()
		return now.Truncate(period).Add(period + time.Minute).Sub(now) // time.Time counts from a Monday
	}
	switch what {
	case "(finish)":
		return p.actor.finish(ctx)
	case "(react)":
		return p.react(ctx)
	case "(hour)":
		return p.advance(ctx, time.Hour+time.Minute)
	case "(day)":
		return p.advance(ctx, day+time.Minute)
	case "(midnight)":
		return p.advance(ctx, until(day))
	case "(monday)":
		return p.advance(ctx, until(week))
	case "(rejoin)":
		p.results.Server.RemoveBot()
		p.results.Server.AddBot()
		return nil
	case "(champions)":
		return p.seedChampions(ctx)
	case "(nearwin)":
		return p.seedRelay(ctx)
	case "(league)":
		return p.rebuildLeague(ctx)
	}
	interaction, err := p.interact(what)
	return p.actor.await(ctx, interaction, err)
}

// react taps two arrows under the actor's board, of which one at least moves, and waits for its edit.
func (p *play) react(ctx context.Context) error {
	board := p.discord.Current(p.actor.message)
	_, leftErr := p.actor.React(board, "⬅️")
	_, rightErr := p.actor.React(board, "➡️")
	_, err := p.discord.WaitMessage(ctx, board, func(m simulator.Message) bool { return m.Edits > board.Edits })
	return errors.Join(leftErr, rightErr, err)
}

// interact sends a command, a click, a choice or a form.
func (p *play) interact(what string) (*simulator.Interaction, error) {
	bob := p.cast["bob"].User
	verb, value, choosing := strings.Cut(what, "=")
	if value == "today" {
		value = strconv.Itoa(int(match.DayOf(p.discord.Now())))
	}
	verb, forced, forcing := strings.Cut(verb, " as ")
	switch {
	case strings.HasPrefix(what, "/2048"):
		return p.actor.Run(strings.ReplaceAll(what, "@bob", "@"+bob.Name))
	case strings.HasPrefix(what, "/"):
		return p.actor.RunOn(bob, what[1:])
	case strings.HasSuffix(verb, " form"):
		return p.actor.Submit(value)
	case verb == string(render.VerbReviewDay): // only old posts have it
		old := render.Control{Verb: render.VerbReviewDay, Server: p.scope().Server, Day: match.DayOf(p.discord.Now())}
		return p.actor.ForceClick(p.actor.message, old.String())
	}
	for _, seat := range []simulator.Seat{p.actor.Seat, p.actor.User.In(p.results)} {
		for _, message := range slices.Backward(seat.Messages()) {
			switch id := control(message, verb); {
			case id != "" && choosing:
				return seat.Choose(message, id, value)
			case id != "" && forcing:
				return seat.ForceClick(message, strings.Replace(id, verb, forced, 1))
			case id != "":
				return seat.ClickID(message, id)
			}
		}
	}
	return nil, fmt.Errorf("no message offers it, and the last says %q", p.actor.message.Text())
}

// advance moves the clocks of Discord and the bot.
func (s *server) advance(ctx context.Context, d time.Duration) error {
	s.discord.Advance(d)
	_, err := s.get(ctx, "/clock?ahead="+s.discord.Ahead().String())
	return err
}

// settle waits until the bot and Redis are idle, and no scheduled work is due or under way.
func (s *server) settle(ctx context.Context) error {
	const stillFor, idleMicros = 2 * time.Millisecond, 50
	for {
		before := s.cpu()
		time.Sleep(stillFor)
		if err := s.discord.WaitIdle(ctx); err != nil {
			return err
		}
		if s.running() || s.cpu()-before > idleMicros {
			continue
		}
		if due, err := s.workDue(ctx); err != nil || !due {
			return err
		}
		time.Sleep(50 * time.Millisecond) // asking costs Redis CPU, which counts toward the row
	}
}

func (s *server) workDue(ctx context.Context) (bool, error) {
	var due, claimed *redis.IntCmd
	app := s.discord.Bot().ID.String()
	_, err := s.store.TxPipelined(ctx, func(pipe redis.Pipeliner) error {
		due = pipe.ZCount(ctx, "t48:{servers}:due:"+app, "0", fmt.Sprint(s.discord.Now().UnixMilli()))
		claimed = pipe.ZCard(ctx, "t48:{servers}:claimed:"+app)
		return nil
	})
	return due.Val()+claimed.Val() > 0, err
}
