package discord

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/gorilla/websocket"
)

// maxFailedResumes is how many resumes in a row may fail before the shard starts a new session.
const maxFailedResumes = 3

// Discord's gateway close codes.
const (
	closeBadToken         = 4004
	closeBadSequence      = 4007
	closeSessionTimedOut  = 4009
	closeBadShard         = 4010
	closeShardingRequired = 4011
	closeBadVersion       = 4012
	closeBadIntents       = 4013
	closeForbiddenIntents = 4014
)

// supervisor keeps one shard connected.
type supervisor struct {
	gateway    *Gateway
	shard      Shard
	identifies *identifyQueue
	events     *dispatcher
	log        *slog.Logger

	delays backoff.ExponentialBackOff // grows while connections fail before they are ready
}

// run returns the context's error, or a refusal that reconnecting cannot mend.
func (s *supervisor) run(ctx context.Context, next identifyPermit) error {
	for {
		err := s.keepSession(ctx, next)
		if err == nil {
			next, err = s.identifies.await(ctx, s.shard)
		}
		if err != nil {
			return err
		}
	}
}

// keepSession identifies, and resumes after each drop. It returns nil when it is
// time for a new session.
func (s *supervisor) keepSession(ctx context.Context, identify identifyPermit) error {
	session, opened := newSession(s.gateway.client, s.shard, identify.url, s.events), identify.end
	for failedResumes := 0; ; opened = func(bool) {} {
		ready, cause := s.connect(ctx, session, opened)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err := fatal(cause); err != nil {
			return err
		}
		if ready {
			s.delays.Reset()
			failedResumes = 0
		} else {
			failedResumes++
		}

		retryAt := time.Now().Add(s.delays.NextBackOff())
		// discordgo does not tell why an open connection ended. If the cause is fatal, the resume meets it again.
		resume := session.started() && (ready || resumable(cause)) && failedResumes < maxFailedResumes && session.awaitIdle(ctx)
		level := slog.LevelWarn
		if ready && errors.Is(cause, errClosed) {
			level = slog.LevelInfo // routine, every few hours
		}
		s.log.Log(ctx, level, "gateway connection ended; reconnecting", "cause", cause, "resume", resume)
		if err := sleep(ctx, time.Until(retryAt)); err != nil || !resume {
			return err
		}
	}
}

// connect runs one connection until it ends. It calls opened when the handshake is
// over, and tells it whether the token was sent.
func (s *supervisor) connect(ctx context.Context, session *session, opened func(sentToken bool)) (wasReady bool, cause error) {
	conn := newConnection(ctx)
	defer conn.end(errClosed)
	watchdog := time.AfterFunc(s.gateway.options.HandshakeTimeout, func() { conn.end(errHandshakeTimeout) })
	defer watchdog.Stop()

	err := session.open(conn)
	opened(conn.sentToken())
	if err != nil {
		return false, err
	}
	select {
	case <-session.ready:
	case <-conn.ctx.Done():
		return len(session.ready) > 0, context.Cause(conn.ctx)
	}
	watchdog.Stop()
	s.log.Info("gateway connected", "shards", s.shard.Count)
	s.gateway.connected.Add(1)
	defer s.gateway.connected.Add(-1)
	<-conn.ctx.Done()
	return true, context.Cause(conn.ctx)
}

// closeCode is 0 unless Discord closed the connection in the handshake.
func closeCode(cause error) int {
	if closed, isClose := errors.AsType[*websocket.CloseError](cause); isClose {
		return closed.Code
	}
	return 0
}

// fatal returns advice for a cause that reconnecting cannot mend, and nil for any other.
func fatal(cause error) error {
	var advice string
	switch closeCode(cause) {
	case closeBadToken:
		return ErrUnauthorized
	case closeBadShard:
		advice = "the shard is not valid: check SHARD_COUNT and SHARD_IDS"
	case closeShardingRequired:
		advice = "the bot needs more shards: raise SHARD_COUNT, or leave it out and restart"
	case closeBadVersion:
		advice = "this API version is no longer served: update the bot"
	case closeBadIntents, closeForbiddenIntents:
		advice = "the intents were refused, though none is privileged: update the bot, and check any gateway proxy"
	default:
		return nil
	}
	return fmt.Errorf("the gateway closed with code %d, %s", closeCode(cause), advice)
}

func resumable(cause error) bool {
	return closeCode(cause) != closeBadSequence && closeCode(cause) != closeSessionTimedOut && !errors.Is(cause, errSessionInvalid)
}
