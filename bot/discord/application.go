package discord

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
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
	// NoServerInstall is set when Guild Install is unticked.
	NoServerInstall bool
	// RequiresCodeGrant is set when no plain invite link can add the bot.
	RequiresCodeGrant bool
	// PrivacyURL is the application's privacy policy, or empty.
	PrivacyURL string
	// AddApp is what the Add App button on its profile does in a server.
	AddApp AddApp
}

// AddApp holds the Default Install Settings for servers.
type AddApp struct {
	// Unused is set for a private bot, which has no such button, and where the button is a custom link.
	Unused bool
	// Bot says that the bot user joins the server, with these Permissions.
	Bot         bool
	Permissions int64
}

const applicationRoute = "get_application"

type installParams struct {
	Scopes      []string    `json:"scopes"`
	Permissions json.Number `json:"permissions"`
}

// Application looks up the token's application, which also proves the token.
func (c *Client) Application(ctx context.Context) (Application, error) {
	var app struct {
		ID          string `json:"id"`
		Name        string `json:"name"`
		VerifyKey   string `json:"verify_key"`
		EndpointURL string `json:"interactions_endpoint_url"`
		Installs    map[IntegrationType]struct {
			Params *installParams `json:"oauth2_install_params"`
		} `json:"integration_types_config"`
		OlderParams *installParams `json:"install_params"`
		InstallURL  string         `json:"custom_install_url"`
		Public      bool           `json:"bot_public"`
		CodeGrant   bool           `json:"bot_require_code_grant"`
		PrivacyURL  string         `json:"privacy_policy_url"`
	}
	req := request{route: applicationRoute, method: http.MethodGet, path: "/applications/@me", majorID: "@me"}
	if err := c.do(ctx, &req, &app); err != nil {
		return Application{}, err
	}
	if app.ID == "" {
		return Application{}, fmt.Errorf("%s: the reply names no application", req.route)
	}
	_, userInstall := app.Installs[InstallUser]
	server, serverInstall := app.Installs[InstallServer]
	params := cmp.Or(server.Params, app.OlderParams, &installParams{})
	permissions, _ := params.Permissions.Int64() // none, if it is absent
	return Application{
		ID:                      app.ID,
		Name:                    app.Name,
		VerifyKey:               app.VerifyKey,
		InteractionsEndpointURL: app.EndpointURL,
		UserInstall:             userInstall,
		NoServerInstall:         userInstall && !serverInstall,
		RequiresCodeGrant:       app.CodeGrant,
		PrivacyURL:              app.PrivacyURL,
		AddApp:                  AddApp{Unused: !app.Public || app.InstallURL != "", Bot: slices.Contains(params.Scopes, "bot"), Permissions: permissions},
	}, nil
}

// InviteURL adds the bot to a server with the least permissions.
func (a Application) InviteURL() string {
	return fmt.Sprintf("https://discord.com/oauth2/authorize?client_id=%s&scope=bot&permissions=%d", a.ID, InvitePermissions)
}
