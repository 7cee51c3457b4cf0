package simulator

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

// This file holds the routes that need the bot to be in the channel.

func (s *Simulator) channel(r *request) (*Channel, *refusal) {
	switch channel := s.channels[parseID(r.PathValue("channel"))]; {
	case channel == nil:
		return nil, refuse(http.StatusNotFound, 10003, InvalidRequest, "Unknown Channel")
	case channel.gone():
		return nil, refuse(http.StatusNotFound, 10003, "", "Unknown Channel")
	default:
		return channel, nil
	}
}

func (s *Simulator) getChannel(_ *request, channel *Channel) response {
	if !channel.botMay(ViewChannel) {
		return missingAccess("").response()
	}
	return success(channel.wireForBot())
}

// channelMessage finds the message in a route's path, and checks the permission that the call needs.
func (s *Simulator) channelMessage(r *request) (*Message, *refusal) {
	needed := ViewChannel
	if r.call.Route == GetMessage || r.call.Route == AddReaction {
		needed = ReadMessageHistory
	} else if len(r.files) > 0 {
		needed = AttachFiles
	}
	channel, refused := s.channel(r)
	m := s.messages[parseID(r.PathValue("message"))]
	// A refusal is a violation only for a reply, whose interaction told the bot its permissions.
	blame := Forbidden
	if m == nil || m.unprompted() {
		blame = ""
	}
	switch {
	case refused != nil:
		return nil, refused
	case !channel.botMayRead():
		return nil, missingAccess(blame)
	case m == nil:
		return nil, unknownMessage("")
	case m.ChannelID != channel.ID:
		return nil, unknownMessage(InvalidRequest)
	case m.Private():
		return nil, unknownMessage(Ephemerality)
	case !channel.botMay(needed):
		return nil, missingPermissions(blame)
	}
	return m, nil
}

// listMessages gives the newest first. Without Read Message History it gives none, and no error.
func (s *Simulator) listMessages(r *request, channel *Channel) response {
	query := r.call.Query
	limit, _ := strconv.Atoi(cmp.Or(query.Get("limit"), "50"))
	switch refused := checkCount("limit", limit, 1, 100); {
	case refused != nil:
		return refused.response()
	case !query.Has("after"):
		return invalid("only listing with after is simulated").response()
	case !channel.botMayRead():
		return missingAccess("").response()
	}
	after, found := parseID(query.Get("after")), []*wireMessage{}
	for _, m := range slices.Backward(channel.messages()) {
		if m.ID > after && !m.Private() && channel.botMay(ReadMessageHistory) {
			found = append(found, s.wireMessage(&m))
		}
	}
	return success(found[max(0, len(found)-limit):])
}

func (s *Simulator) editChannelMessage(r *request, m *Message) response {
	channel := s.channels[m.ChannelID]
	if channel.locked && !channel.archived {
		return lockedThread().response()
	}
	if s.Now().Sub(m.ID.Time()) > time.Hour && !s.config.NoRateLimits {
		if w, ok := s.limiter.take(bucket{oldEditQuota, channel.ID.String()}, time.Now()); !ok {
			return tooManyOldEdits(time.Until(w.ends))
		}
	}
	var d draft
	if refused := r.decode(&d); refused != nil {
		return refused.response()
	}
	if !channel.botMay(channel.sendPermission() | EmbedLinks) {
		d.Embeds = []Embed{}
	}
	if refused := s.edit(m, d, r.files); refused != nil {
		return refused.response()
	}
	return success(s.wireMessage(m))
}

func (s *Simulator) addOwnReaction(r *request, m *Message) response {
	name, id, _ := strings.Cut(r.PathValue("emoji"), ":") // only a custom emoji has an id
	emoji := Emoji{ID: parseID(id), Name: name}
	switch {
	case !s.knowsEmoji(emoji):
		return refuse(http.StatusBadRequest, 10014, UnknownEmoji, "Unknown Emoji").response()
	case s.channels[m.ChannelID].archived:
		return archivedThread().response()
	case m.reactionIndex(emoji.Name) < 0 && !s.channels[m.ChannelID].botMay(AddReactions):
		return missingPermissions(Forbidden).response()
	case !m.Reacted(s.bot, emoji.Name):
		s.toggleReaction(m, s.bot, emoji)
	}
	return noContent
}
