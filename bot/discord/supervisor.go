package discord

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/gorilla/websocket"
)

// After so many resumes in a row that got no answer, the session is given up.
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

	failures int // connections in a row that never became ready
}

// run returns the context's error, or a refusal that reconnecting cannot mend.
func (s *supervisor) run(ctx context.Context, next turn) error {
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
func (s *supervisor) keepSession(ctx context.Context, identify turn) error {
	session := newSession(s.gateway.client, s.shard, s.events)
	url, opened := identify.url, identify.end
	for failedResumes := 0; ; {
		ready, cause := s.connect(ctx, session, url, opened)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err := fatal(cause); err != nil {
			return err
		}
		if ready {
			s.failures, failedResumes = 0, 0
		} else {
			s.failures++
			failedResumes++
		}

		retryAt := time.Now().Add(s.gateway.options.backoff(s.failures))
		url, opened = session.resumeURL(), func(bool) {}
		resume := url != "" && resumable(cause) && failedResumes < maxFailedResumes
		level := slog.LevelWarn
		if errors.Is(cause, errAskedToReconnect) {
			level = slog.LevelInfo // routine, every few hours
		}
		s.log.Log(ctx, level, "gateway connection ended; reconnecting", "cause", cause, "resume", resume)
		if resume {
			session.awaitIdle(ctx)
		}
		if err := sleep(ctx, time.Until(retryAt)); err != nil || !resume {
			return err
		}
	}
}

// connect sees one connection through to its end. It calls opened when the
// handshake is over, with whether that got far enough to send the token.
func (s *supervisor) connect(ctx context.Context, session *session, url string, opened func(greeted bool)) (wasReady bool, cause error) {
	sock := newSocket(ctx, session.receiveInteraction)
	defer sock.release()
	watchdog := time.AfterFunc(s.gateway.options.HandshakeTimeout, func() { sock.end(errHandshakeTimeout) })
	defer watchdog.Stop()

	ready := session.open(sock, url)
	opened(sock.greeted.Load())
	select {
	case <-ready:
	case <-sock.ctx.Done():
		return len(ready) > 0, context.Cause(sock.ctx)
	}
	watchdog.Stop()
	s.log.Info("gateway connected", "shards", s.shard.Count)
	s.gateway.connected.Add(1)
	defer s.gateway.connected.Add(-1)
	<-sock.ctx.Done()
	return true, context.Cause(sock.ctx)
}

// fatal explains a cause that every further connection would meet too.
func fatal(cause error) error {
	closed, isClose := errors.AsType[*websocket.CloseError](cause)
	if !isClose {
		return nil
	}
	var advice string
	switch closed.Code {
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
	return fmt.Errorf("the gateway closed with code %d, %s", closed.Code, advice)
}

func resumable(cause error) bool {
	if closed, isClose := errors.AsType[*websocket.CloseError](cause); isClose {
		return closed.Code != closeBadSequence && closed.Code != closeSessionTimedOut
	}
	return !errors.Is(cause, errSessionInvalid)
}
