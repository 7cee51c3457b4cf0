package match

import "strconv"

// These are all Discord snowflakes. Each has its own type so that they cannot be mixed up.
type (
	// AppID names the bot's own application.
	AppID uint64
	// UserID names a player.
	UserID uint64
	// ServerID names a server.
	ServerID uint64
	// ChannelID names a channel.
	ChannelID uint64
	// MessageID names a message.
	MessageID uint64
	// RoleID names a role.
	RoleID uint64
	// InputID names one command, click or reaction, so that a repeated delivery can be recognised.
	InputID uint64
	// GameID names a game or a duel, after the input that began it.
	GameID uint64
	// ViewID names a message that shows a game, after the input that posted it. Unlike a
	// MessageID, it is known before the message exists.
	ViewID uint64
)

func (id AppID) String() string     { return strconv.FormatUint(uint64(id), 10) }
func (id UserID) String() string    { return strconv.FormatUint(uint64(id), 10) }
func (id ServerID) String() string  { return strconv.FormatUint(uint64(id), 10) }
func (id ChannelID) String() string { return strconv.FormatUint(uint64(id), 10) }
func (id MessageID) String() string { return strconv.FormatUint(uint64(id), 10) }
func (id RoleID) String() string    { return strconv.FormatUint(uint64(id), 10) }
func (id GameID) String() string    { return strconv.FormatUint(uint64(id), 10) }
func (id InputID) String() string   { return strconv.FormatUint(uint64(id), 10) }

// ParseID reads a decimal id. It returns 0, which names nothing, for any other text.
func ParseID[ID ~uint64](text string) ID {
	id, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return 0
	}
	return ID(id)
}

// Scope is where games and rankings live: a server that installed the app, or else one user.
// Exactly one of its fields is set.
type Scope struct {
	Server ServerID
	User   UserID
}

// IsServer reports whether the scope is a server's.
func (s Scope) IsServer() bool { return s.Server != 0 }

// String is "s" or "u", then the id.
func (s Scope) String() string {
	if s.IsServer() {
		return "s" + s.Server.String()
	}
	return "u" + s.User.String()
}

// ParseScope is the inverse of [Scope.String].
func ParseScope(text string) (scope Scope, ok bool) {
	switch {
	case text == "":
	case text[0] == 's':
		scope.Server = ParseID[ServerID](text[1:])
	case text[0] == 'u':
		scope.User = ParseID[UserID](text[1:])
	}
	return scope, scope != Scope{}
}

// PlayerID is one user in one scope.
type PlayerID struct {
	Scope Scope
	User  UserID
}

// GameRef locates a game.
type GameRef struct {
	PlayerID
	ID GameID
}
