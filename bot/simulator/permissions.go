package simulator

import "strconv"

// Permissions is a set of Discord's permission bits.
type Permissions uint64

// The permissions that the simulator, or a test of moderation, gives a meaning.
const (
	Administrator         Permissions = 1 << 3
	ManageServer          Permissions = 1 << 5
	AddReactions          Permissions = 1 << 6
	ViewChannel           Permissions = 1 << 10
	SendMessages          Permissions = 1 << 11
	ManageMessages        Permissions = 1 << 13
	EmbedLinks            Permissions = 1 << 14
	AttachFiles           Permissions = 1 << 15
	ReadMessageHistory    Permissions = 1 << 16
	MentionEveryone       Permissions = 1 << 17
	UseExternalEmojis     Permissions = 1 << 18
	Connect               Permissions = 1 << 20
	ManageRoles           Permissions = 1 << 28
	SendMessagesInThreads Permissions = 1 << 38
	ModerateMembers       Permissions = 1 << 40
	UseExternalApps       Permissions = 1 << 50

	// DefaultPermissions are those of a member, and of the bot, in a new channel.
	DefaultPermissions = AddReactions | ViewChannel | SendMessages | EmbedLinks | AttachFiles |
		ReadMessageHistory | UseExternalEmojis | Connect | SendMessagesInThreads | UseExternalApps

	// guestPermissions are the app's where it is only installed to a user.
	guestPermissions = EmbedLinks | AttachFiles | MentionEveryone

	// allPermissions are those of an owner or an administrator.
	allPermissions Permissions = 1<<53 - 1
)

// overwrite is what a channel changes in the permissions of a role or a member.
type overwrite struct{ allow, deny Permissions }

func (p Permissions) has(wanted Permissions) bool {
	return p&wanted == wanted || p&Administrator != 0
}

func (p Permissions) decimal() string { return strconv.FormatUint(uint64(p), 10) }
