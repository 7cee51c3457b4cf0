package simulator

import (
	"errors"
	"fmt"
	"slices"
)

// ReactionEvent is a reaction that was added or removed. The bot does not answer
// these: watch the message with [Simulator.WaitMessage].
type ReactionEvent struct {
	Added bool

	channel *Channel
	payload wireReaction
}

type wireReaction struct {
	UserID    ID `json:"user_id"`
	ChannelID ID `json:"channel_id"`
	MessageID ID `json:"message_id"`
	GuildID   ID `json:"guild_id,omitempty"`
	Emoji     struct {
		ID   *ID    `json:"id"`
		Name string `json:"name"`
	} `json:"emoji"`
	Burst    bool        `json:"burst"`
	Type     int         `json:"type"`
	Member   *wireMember `json:"member,omitempty"`
	AuthorID ID          `json:"message_author_id,omitempty"`
}

// React taps a Unicode emoji under a message: it adds the user's reaction, or removes
// it if it is there.
func (seat Seat) React(on Message, emoji string) (*ReactionEvent, error) {
	s := seat.User.sim
	s.mu.Lock()
	defer s.unlockChanged()
	m, err := seat.see(on)
	if err != nil {
		return nil, err
	}
	chosen := Emoji{Name: emoji}
	if i := m.reactionIndex(emoji); i >= 0 {
		chosen = m.Reactions[i].Emoji
	}
	switch {
	case seat.Channel.archived:
		return nil, errArchived
	case m.Private():
		return nil, errors.New("a private message takes no reactions")
	case !s.knowsEmoji(chosen):
		return nil, fmt.Errorf("%q is not an emoji", emoji)
	}
	return s.toggleReaction(m, seat.User, chosen), nil
}

// Redeliver sends the bot the same event again.
func (e *ReactionEvent) Redeliver() {
	e.channel.sim.mu.Lock()
	defer e.channel.sim.mu.Unlock()
	e.publish()
}

func (e *ReactionEvent) publish() {
	if !e.channel.botMay(ViewChannel) {
		return
	}
	name, needed := "MESSAGE_REACTION_REMOVE", serverReactionsIntent
	if e.Added {
		name = "MESSAGE_REACTION_ADD"
	}
	if e.channel.Server == nil {
		needed = dmReactionsIntent
	}
	e.channel.sim.gateway.publish(e.channel.serverID(), needed, name, e.payload)
}

func (s *Simulator) toggleReaction(m *Message, u *User, emoji Emoji) *ReactionEvent {
	channel := s.channels[m.ChannelID]
	event := &ReactionEvent{Added: !m.Reacted(u, emoji.Name), channel: channel}
	m.Reactions = toggled(*m, u.ID, emoji)

	payload := &event.payload
	*payload = wireReaction{UserID: u.ID, ChannelID: channel.ID, MessageID: m.ID, GuildID: channel.serverID()}
	payload.Emoji.Name = emoji.Name
	if emoji.ID != 0 {
		payload.Emoji.ID = &emoji.ID
	}
	if event.Added {
		payload.AuthorID = s.bot.ID
		if channel.Server != nil {
			payload.Member = channel.Server.wireMember(u)
		}
	}
	event.publish()
	return event
}

// toggled builds new slices, since snapshots share the old ones.
func toggled(m Message, user ID, emoji Emoji) []Reaction {
	reactions := slices.Clone(m.Reactions)
	i := m.reactionIndex(emoji.Name)
	if i < 0 {
		return append(reactions, Reaction{Emoji: emoji, Users: []ID{user}})
	}
	users := slices.Clone(reactions[i].Users)
	if at := slices.Index(users, user); at >= 0 {
		users = slices.Delete(users, at, at+1)
	} else {
		users = append(users, user)
	}
	reactions[i].Users = users
	return slices.DeleteFunc(reactions, func(r Reaction) bool { return len(r.Users) == 0 })
}
