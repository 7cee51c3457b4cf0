package discord

import (
	"context"
	"fmt"
	"net/http"
)

const (
	// ReactionPermissions are View Channel, Add Reactions and Read Message History.
	ReactionPermissions = 66624
	// EmbedPermissions are Send Messages and Embed Links. Without both, an edit
	// through the channel loses its embeds.
	EmbedPermissions = 18432
	// InvitePermissions are all that the bot needs.
	InvitePermissions = ReactionPermissions | EmbedPermissions
)

// Application is the bot's entry in Discord's developer portal.
type Application struct {
	ID        string
	Name      string
	VerifyKey string // the public key that signs HTTP interactions, in hex
	// InteractionsEndpointURL, when set, turns delivery by gateway off.
	InteractionsEndpointURL string
	UserInstall             bool
}

// Application looks up the token's application, which also proves the token.
func (c *Client) Application(ctx context.Context) (Application, error) {
	var app struct {
		ID          string                       `json:"id"`
		Name        string                       `json:"name"`
		VerifyKey   string                       `json:"verify_key"`
		EndpointURL string                       `json:"interactions_endpoint_url"`
		Installs    map[IntegrationType]struct{} `json:"integration_types_config"`
	}
	req := request{route: "get_application", method: http.MethodGet, path: "/applications/@me", major: "@me"}
	if err := c.do(ctx, &req, &app); err != nil {
		return Application{}, err
	}
	if app.ID == "" {
		return Application{}, fmt.Errorf("%s: the reply names no application", req.route)
	}
	_, userInstall := app.Installs[InstallUser]
	return Application{
		ID:                      app.ID,
		Name:                    app.Name,
		VerifyKey:               app.VerifyKey,
		InteractionsEndpointURL: app.EndpointURL,
		UserInstall:             userInstall,
	}, nil
}

// InviteURL adds the bot to a server with the least permissions.
func (a Application) InviteURL() string {
	return fmt.Sprintf("https://discord.com/oauth2/authorize?client_id=%s&scope=bot&permissions=%d", a.ID, InvitePermissions)
}
