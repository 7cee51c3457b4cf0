package simulator

// BotRolePosition is a position above that of new roles.
//
// Deprecated: the bot's role starts at position 1, like any other. Move it with [Role.SetPosition].
const BotRolePosition = 10
