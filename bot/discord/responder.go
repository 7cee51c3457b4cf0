package discord

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
)

const (
	// Discord wants a first response within answerWindow.
	answerWindow = 3 * time.Second
	deferAfter   = 2 * time.Second
	// A first response sent in time may be confirmed after the window.
	callbackTimeout = 5 * time.Second
	webhookTimeout  = 15 * time.Second

	originalMessage = "@original"
)

// answer is how an interaction has been answered so far. That decides which message is the
// "original", the one that its token can edit.
type answer int

const (
	unanswered        answer = iota
	acknowledged             // the original is the clicked message
	deferredPublic           // the original is a loading message
	deferredPrivate          // the same, seen only by the actor
	replied                  // the original is a message of ours
	answeredElsewhere        // another process got the same delivery and was first
)

// Responder answers one interaction. If nothing was sent two seconds after the
// arrival it defers, which changes nothing for the caller. Its methods block until
// Discord confirms, and are safe for concurrent use.
type Responder struct {
	client   *Client
	deadline time.Time
	// These are copied from the interaction, which is too large to keep for as long as its token lasts.
	id, appID, token string
	replyDecided     chan struct{} // closed once a command's reply shows, or never will; nil for a click
	replyShown       atomic.Bool

	mu        sync.Mutex // held across calls, so that they cannot overtake each other
	autoDefer *time.Timer
	answer    answer
	expired   error  // set once Discord has refused the first response as too late
	replyID   string // the message that Reply made
}

// Posted describes the message that a reply made.
type Posted struct {
	MessageID string
	// Private is also true when Discord hid a public reply, as it does for a
	// user install in a place that does not allow those.
	Private bool
}

// sentMessage is the part of Discord's message object that we read.
type sentMessage struct {
	ID    string                 `json:"id"`
	Flags discordgo.MessageFlags `json:"flags"`
}

func newResponder(client *Client, interaction *discordgo.Interaction, received time.Time) *Responder {
	r := &Responder{
		client: client, deadline: received.Add(answerWindow), replyID: originalMessage,
		id: interaction.ID, appID: interaction.AppID, token: interaction.Token,
	}
	if interaction.Message == nil {
		r.replyDecided = make(chan struct{})
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.autoDefer = time.AfterFunc(deferAfter, func() {
		recovering(client.log, "deferring an interaction", r.deferSlowAnswer)
	})
	return r
}

func (r *Responder) deferSlowAnswer() {
	if err := r.Acknowledge(); err != nil {
		r.client.log.Warn("could not defer a slow interaction", "interaction", r.id, "error", err)
	}
}

// Reply shows a new message, privately if it has the ephemeral flag. It fails
// with ErrAlreadyAnswered if another process replied to the same delivery.
func (r *Responder) Reply(message *Message) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.reply(message, nil)
}

// ReplyForID is Reply for a caller that needs to find the message again.
func (r *Responder) ReplyForID(message *Message) (Posted, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	var sent sentMessage
	if err := r.reply(message, &sent); err != nil {
		return Posted{}, err
	}
	return Posted{MessageID: sent.ID, Private: isPrivate(sent.Flags)}, nil
}

// Update replaces the clicked message, and can be called again and again. It fails with
// ErrAlreadyAnswered if the first response was a new message, which only a [ReplyToken] can edit.
func (r *Responder) Update(message *Message) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	edit, err := r.client.encodeEdit(message)
	if err != nil {
		return err
	}
	if r.answer == unanswered {
		_, err := r.callback(edit.asCallback(discordgo.InteractionResponseUpdateMessage), acknowledged, nil)
		if !errors.Is(err, ErrAlreadyAnswered) {
			return err
		}
	}
	if r.answer != acknowledged && r.answer != answeredElsewhere {
		return ErrAlreadyAnswered
	}
	return r.editResponse(originalMessage, edit, nil)
}

// ReplyToken is a responder that has replied. Its Update edits that reply, and never a clicked message.
type ReplyToken struct{ *Responder }

// Update replaces the reply.
func (t ReplyToken) Update(message *Message) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	edit, err := t.client.encodeEdit(message)
	if err != nil {
		return err
	}
	return t.editResponse(t.replyID, edit, nil)
}

// Acknowledge answers a click and changes nothing. A command cannot be answered
// silently, so it is deferred in private. It does nothing if there has been an
// answer already.
func (r *Responder) Acknowledge() error {
	if err := r.Claim(); !errors.Is(err, ErrAlreadyAnswered) {
		return err
	}
	return nil
}

// Claim is Acknowledge, but fails with ErrAlreadyAnswered if another process
// answered first. If several receive an interaction, it succeeds in one.
func (r *Responder) Claim() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case r.answer == answeredElsewhere:
		return ErrAlreadyAnswered
	case r.answer != unanswered:
		return nil
	case !r.isClick():
		return r.deferReply(true)
	}
	_, err := r.callback(payload{}.asCallback(discordgo.InteractionResponseDeferredMessageUpdate), acknowledged, nil)
	return err
}

// Defer shows a loading message now, which a later Reply replaces. It does
// nothing if this responder has answered already.
func (r *Responder) Defer(private bool) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.answer != unanswered {
		return nil
	}
	return r.deferReply(private)
}

// Discard keeps the responder from deferring by itself. It is for a repeated
// delivery, which another responder is answering.
func (r *Responder) Discard() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.autoDefer.Stop()
	r.decideReply(false)
}

func (r *Responder) isClick() bool { return r.replyDecided == nil }

func (r *Responder) deferReply(private bool) error {
	loading, next := payload{}, deferredPublic
	if private {
		loading, next = payload{json: []byte(`{"flags":64}`)}, deferredPrivate
	}
	_, err := r.callback(loading.asCallback(discordgo.InteractionResponseDeferredChannelMessageWithSource), next, nil)
	return err
}

// AwaitReply waits until this responder has replied to a command, so that the next Reply is a follow-up.
// It returns false as soon as ctx ends, another process has answered, or the interaction has expired.
// For a click it returns false at once.
func (r *Responder) AwaitReply(ctx context.Context) bool {
	if r.isClick() {
		return false
	}
	select {
	case <-r.replyDecided:
	case <-ctx.Done():
	}
	return r.replyShown.Load()
}

// decideReply ends AwaitReply. Only its first call counts, and r.mu must be held.
func (r *Responder) decideReply(shown bool) {
	if r.isClick() {
		return
	}
	select {
	case <-r.replyDecided:
	default:
		r.replyShown.Store(shown)
		close(r.replyDecided)
	}
}

// reply describes the new message in sent, unless that is nil.
func (r *Responder) reply(message *Message, sent *sentMessage) error {
	err := r.sendReply(message, sent)
	if r.answer == replied {
		r.decideReply(true)
	}
	return err
}

func (r *Responder) sendReply(message *Message, sent *sentMessage) error {
	deferred := r.answer == deferredPublic || r.answer == deferredPrivate
	if deferred && isPrivate(message.Flags) == (r.answer == deferredPrivate) {
		edit, err := r.client.encodeEdit(message)
		if err != nil {
			return err
		}
		return r.finishDeferral(edit, sent)
	}
	content, err := r.client.encodeNew(message)
	switch {
	case err != nil:
		return err
	case r.answer == unanswered:
		return r.firstReply(content, sent)
	case r.answer == answeredElsewhere:
		return ErrAlreadyAnswered
	case deferred:
		return r.replaceDeferral(content, sent)
	case r.answer == acknowledged:
		return r.replyByFollowUp(content, sent)
	}
	return r.followUp(content, sent)
}

// replyByFollowUp makes a reply that is not the original message, and so is edited by its id.
func (r *Responder) replyByFollowUp(content payload, sent *sentMessage) error {
	sent = cmp.Or(sent, &sentMessage{})
	err := r.followUp(content, sent)
	r.replyID = sent.ID
	return err
}

func (r *Responder) firstReply(content payload, sent *sentMessage) error {
	content = content.asCallback(discordgo.InteractionResponseChannelMessageWithSource)
	if sent == nil {
		_, err := r.callback(content, replied, nil)
		return err
	}
	var result callbackResult
	result.Resource.Message = sent
	confirmed, err := r.callback(content, replied, &result)
	if err != nil || (confirmed && sent.ID != "") {
		return err
	}
	return r.webhook("get_response", http.MethodGet, "/messages/"+originalMessage, body{}, sent)
}

func (r *Responder) finishDeferral(edit payload, sent *sentMessage) error {
	err := r.editResponse(originalMessage, edit, sent)
	if err == nil {
		r.answer = replied
	}
	return err
}

// replaceDeferral replies when the loading message is public and the reply private, or
// the reverse, which no edit can change. That message is finished first: until then Discord
// treats a follow-up as an edit of it, whatever the follow-up's flags.
func (r *Responder) replaceDeferral(content payload, sent *sentMessage) error {
	placeholder, err := r.client.encodeEdit(&Message{Content: "…"})
	if err != nil {
		return err
	}
	if err := r.finishDeferral(placeholder, nil); err != nil {
		return err
	}
	if err := r.replyByFollowUp(content, sent); err != nil {
		return err
	}
	if err := r.webhook("delete_response", http.MethodDelete, "/messages/"+originalMessage, body{}, nil); err != nil {
		r.client.log.Warn("could not remove a loading message", "interaction", r.id, "error", err)
	}
	return nil
}

type callbackResult struct {
	Resource struct {
		Message *sentMessage `json:"message"`
	} `json:"resource"`
}

// callback sends the first response, and sets r.answer to next. If Discord applied an
// attempt whose reply was lost, the retry is refused as a second answer. That counts
// as a success, but confirmed is false and result is not filled.
func (r *Responder) callback(content payload, next answer, result *callbackResult) (confirmed bool, err error) {
	if r.expired != nil {
		return false, r.expired
	}
	req := request{
		route:       "callback",
		method:      http.MethodPost,
		path:        "/interactions/" + url.PathEscape(r.id) + "/" + url.PathEscape(r.token) + "/callback",
		body:        content.body(),
		interaction: true,
		retryUntil:  r.deadline,
	}
	var into any
	if result != nil {
		req.path += "?with_response=true"
		into = result
	}
	ctx, cancel := context.WithTimeout(context.Background(), callbackTimeout)
	defer cancel()
	err = r.client.do(ctx, &req, into)

	taken := errors.Is(err, ErrAlreadyAnswered)
	switch {
	case err == nil || (taken && req.maybeApplied):
		r.autoDefer.Stop()
		r.answer = next
		return !taken, nil
	case taken:
		r.autoDefer.Stop()
		r.answer = answeredElsewhere
		r.decideReply(false)
	case errors.Is(err, ErrExpired):
		r.autoDefer.Stop()
		r.expired = err
		r.decideReply(false)
	}
	return false, err
}

func (r *Responder) editResponse(messageID string, edit payload, sent *sentMessage) error {
	return r.webhook("edit_response", http.MethodPatch, "/messages/"+messageID, edit.body(), sent)
}

func (r *Responder) followUp(content payload, sent *sentMessage) error {
	return r.webhook("follow_up", http.MethodPost, "", content.body(), sent)
}

// webhook makes one of the calls that the token allows after the first response.
func (r *Responder) webhook(route, method, suffix string, content body, sent *sentMessage) error {
	req := request{
		route:       route,
		method:      method,
		path:        "/webhooks/" + url.PathEscape(r.appID) + "/" + url.PathEscape(r.token) + suffix,
		body:        content,
		majorID:     r.id,
		interaction: true,
		// A follow-up has no nonce, and there is no way to list those that were made.
		notIdempotent: method == http.MethodPost,
	}
	var into any
	if sent != nil {
		into = sent
	}
	ctx, cancel := context.WithTimeout(context.Background(), webhookTimeout)
	defer cancel()
	return r.client.do(ctx, &req, into)
}
