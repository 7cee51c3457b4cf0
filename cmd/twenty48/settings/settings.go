// Package settings forwards to its new place until the demo imports that.
package settings

import "twenty48/cmd/twenty48/internal/settings"

// Settings is [settings.Settings].
type Settings = settings.Settings

// DefaultUserRateLimit is [settings.DefaultUserRateLimit].
const DefaultUserRateLimit = settings.DefaultUserRateLimit
