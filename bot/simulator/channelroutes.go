package simulator

import (
	"net/http"
	"strings"
	"time"
)

// This file holds the routes that need the bot to be in the channel.

const maxReactions = 20

func (s *Simulator) channelMessage(r *request, needed Permissions) (*Message, *refusal) {
	channel := s.channels[parseID(r.PathValue("channel"))]
	m := s.messages[parseID(r.PathValue("message"))]
	switch {
	case channel == nil:
		return nil, refuse(http.StatusNotFound, 10003, InvalidRequest, "Unknown Channel")
	case !channel.botMay(ViewChannel):
		return nil, refuse(http.StatusForbidden, 50001, Forbidden, "Missing Access")
	case m == nil:
		return nil, unknownMessage("")
	case m.ChannelID != channel.ID:
		return nil, unknownMessage(InvalidRequest)
	case m.Private():
		return nil, unknownMessage(Ephemerality)
	case !channel.botMay(needed):
		return nil, missingPermissions()
	}
	return m, nil
}

func missingPermissions() *refusal {
	return refuse(http.StatusForbidden, 50013, Forbidden, "Missing Permissions")
}

func (s *Simulator) editChannelMessage(r *request) response {
	var needed Permissions
	if len(r.files) > 0 {
		needed = AttachFiles
	}
	m, refused := s.channelMessage(r, needed)
	if refused != nil {
		return refused.response()
	}
	channel := s.channels[m.ChannelID]
	if channel.locked {
		return refuse(http.StatusForbidden, 160005, "", "Thread is locked").response()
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
	if !channel.botMay(SendMessages | EmbedLinks) {
		d.Embeds = []Embed{}
	}
	if refused := s.edit(m, d, r.files); refused != nil {
		return refused.response()
	}
	return success(s.wireMessage(m))
}

func (s *Simulator) addOwnReaction(r *request) response {
	m, emoji, refused := s.reactionTarget(r)
	if refused != nil {
		return refused.response()
	}
	if m.reactionIndex(emoji.Name) < 0 {
		if !s.channels[m.ChannelID].botMay(AddReactions) {
			return missingPermissions().response()
		}
		if len(m.Reactions) >= maxReactions {
			return refuse(http.StatusBadRequest, 30010, "", "Maximum number of reactions reached").response()
		}
	}
	if !m.Reacted(s.bot, emoji.Name) {
		s.toggleReaction(m, s.bot, emoji)
	}
	return noContent
}

func (s *Simulator) removeOwnReaction(r *request) response {
	m, emoji, refused := s.reactionTarget(r)
	if refused != nil {
		return refused.response()
	}
	if m.Reacted(s.bot, emoji.Name) {
		s.toggleReaction(m, s.bot, emoji)
	}
	return noContent
}

func (s *Simulator) reactionTarget(r *request) (*Message, Emoji, *refusal) {
	m, refused := s.channelMessage(r, ReadMessageHistory)
	name, id, _ := strings.Cut(r.PathValue("emoji"), ":")
	emoji := Emoji{ID: parseID(id), Name: name}
	if refused == nil && !s.knowsEmoji(emoji) {
		refused = refuse(http.StatusBadRequest, 10014, UnknownEmoji, "Unknown Emoji")
	}
	return m, emoji, refused
}
