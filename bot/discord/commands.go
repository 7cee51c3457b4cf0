package discord

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
)

// Context is a place where a command can be used.
type Context int

// The contexts.
const (
	ContextServer  Context = 0
	ContextBotDM   Context = 1
	ContextOtherDM Context = 2 // needs InstallUser
)

// IntegrationType is a way to install the application.
type IntegrationType int

// The integration types.
const (
	InstallServer IntegrationType = 0
	InstallUser   IntegrationType = 1
)

// Command is a global command, with the fields that discordgo lacks.
type Command struct {
	discordgo.ApplicationCommand
	Contexts         []Context         `json:"contexts,omitempty"`
	IntegrationTypes []IntegrationType `json:"integration_types,omitempty"`
}

// RegisterCommands replaces the application's global commands. If they are up to
// date it writes nothing, so that many processes do not queue on one rate limit.
func (c *Client) RegisterCommands(ctx context.Context, app Application, commands []Command) error {
	wanted, err := definitions(app, commands)
	if err != nil {
		return err
	}
	registered, err := c.listCommands(ctx, app)
	if err != nil {
		return err
	}
	// Discord refuses an overwrite that would delete an Activity's entry point.
	for _, command := range registered {
		if command.isEntryPoint() {
			wanted = append(wanted, command)
		}
	}
	if !app.UserInstall && slices.ContainsFunc(commands, Command.wantsUserInstall) {
		c.log.Info("people cannot add the bot to their own account; to allow it, tick User Install under Installation in the Developer Portal and restart")
	}
	lacking := func(want definition) bool { return !slices.ContainsFunc(registered, want.matches) }
	if len(wanted) == len(registered) && !slices.ContainsFunc(wanted, lacking) {
		return nil
	}
	content, err := jsonBody(wanted)
	if err != nil {
		return err
	}
	var written []definition
	err = c.do(ctx, &request{route: "register_commands", method: http.MethodPut, path: commandsPath(app), body: content, majorID: app.ID}, &written)
	c.rememberSlashCommands(written)
	if err != nil && !IsTransient(err) && app.NoServerInstall {
		return ErrNoServerInstall
	}
	return err
}

// rememberSlashCommands lets messages mention these commands.
func (c *Client) rememberSlashCommands(commands []definition) {
	for _, command := range commands {
		if name, named := command["name"].(string); named && command["type"] == float64(discordgo.ChatApplicationCommand) {
			c.rememberMentions(name, command)
		}
	}
}

// ErrNoServerInstall is why Discord refuses the commands of an application with [Application.NoServerInstall].
var ErrNoServerInstall = errors.New("the application cannot be added to servers: tick Guild Install under Installation in the Developer Portal")

const (
	registerTimeout    = 5 * time.Second
	firstRegisterDelay = time.Second
	maxRegisterDelay   = 5 * time.Minute
)

// RegisterCommandsSoon is [Client.RegisterCommands] for a bot that is starting. Its commands are most
// likely there from its last run, so a transient failure is no error: it retries in background until ctx ends.
func (c *Client) RegisterCommandsSoon(ctx context.Context, app Application, commands []Command, background *sync.WaitGroup) error {
	first, cancel := context.WithTimeout(ctx, registerTimeout)
	defer cancel()
	err := c.RegisterCommands(first, app, commands)
	if err == nil || !IsTransient(err) || ctx.Err() != nil {
		return err
	}
	c.log.Warn("cannot register the commands now; those that Discord already has will work, and the bot keeps trying", "error", err)
	background.Go(func() { c.retryRegistration(ctx, app, commands, err) })
	return nil
}

func (c *Client) retryRegistration(ctx context.Context, app Application, commands []Command, err error) {
	delays := newBackoff(firstRegisterDelay, maxRegisterDelay)
	for err != nil && IsTransient(err) {
		if sleep(ctx, max(delays.NextBackOff(), RetryAfter(err))) != nil {
			return
		}
		err = c.RegisterCommands(ctx, app, commands)
	}
	if err != nil {
		c.log.Error("the commands were refused", "error", err)
		return
	}
	c.log.Info("the commands are registered")
}

// StaleCommands names the commands that Discord lacks, or holds in another form
// than RegisterCommands would give them.
func (c *Client) StaleCommands(ctx context.Context, app Application, commands []Command) ([]string, error) {
	wanted, err := definitions(app, commands)
	if err != nil {
		return nil, err
	}
	registered, err := c.listCommands(ctx, app)
	if err != nil {
		return nil, err
	}
	var stale []string
	for i, want := range wanted {
		if !slices.ContainsFunc(registered, want.matches) {
			stale = append(stale, commands[i].Name)
		}
	}
	return stale, nil
}

func commandsPath(app Application) string {
	return "/applications/" + app.ID + "/commands"
}

func (c *Client) listCommands(ctx context.Context, app Application) ([]definition, error) {
	var listed []definition
	req := request{route: "list_commands", method: http.MethodGet, path: commandsPath(app) + "?with_localizations=true", majorID: app.ID}
	if err := c.do(ctx, &req, &listed); err != nil {
		return nil, err
	}
	c.rememberSlashCommands(listed)
	for _, command := range listed {
		command.normalize()
	}
	return listed, nil
}

func (c Command) wantsUserInstall() bool {
	return slices.Contains(c.IntegrationTypes, InstallUser)
}

// supportedBy leaves out what the application has not enabled, for which
// Discord would refuse all the commands.
func (c Command) supportedBy(app Application) Command {
	if c.Type == 0 {
		c.Type = discordgo.ChatApplicationCommand
	}
	if !app.UserInstall || len(c.IntegrationTypes) == 0 {
		c.IntegrationTypes = []IntegrationType{InstallServer}
	}
	if !c.wantsUserInstall() {
		c.Contexts = slices.DeleteFunc(slices.Clone(c.Contexts), func(place Context) bool { return place == ContextOtherDM })
	}
	return c
}

// definition is a command as plain JSON. In that form discordgo's stray nulls
// can be dropped, and an entry point keeps the fields that discordgo lacks.
type definition map[string]any

var definingFields = []string{
	"type", "name", "name_localizations", "description", "description_localizations", "options",
	"default_member_permissions", "contexts", "integration_types", "nsfw", "handler",
}

func definitions(app Application, commands []Command) ([]definition, error) {
	result := make([]definition, len(commands))
	for i, command := range commands {
		data, err := json.Marshal(command.supportedBy(app))
		if err == nil {
			err = json.Unmarshal(data, &result[i])
		}
		if err != nil {
			return nil, fmt.Errorf("encode command %s: %w", command.Name, err)
		}
		result[i].normalize()
	}
	return result, nil
}

// normalize makes equal commands look equal, whoever encoded them.
func (d definition) normalize() {
	maps.DeleteFunc(d, func(field string, _ any) bool { return !slices.Contains(definingFields, field) })
	dropDefaults(map[string]any(d))
}

// dropDefaults removes null, false and empty fields at every depth, and reports
// whether value is such a default itself.
func dropDefaults(value any) bool {
	switch value := value.(type) {
	case map[string]any:
		maps.DeleteFunc(value, func(_ string, field any) bool { return dropDefaults(field) })
		return len(value) == 0
	case []any:
		for _, item := range value {
			dropDefaults(item)
		}
		return len(value) == 0
	}
	return value == nil || value == false || value == ""
}

func (d definition) isEntryPoint() bool {
	const entryPoint = 4.0
	return d["type"] == entryPoint
}

func (d definition) matches(registered definition) bool {
	if _, chosen := d["contexts"]; !chosen {
		registered = maps.Clone(registered)
		delete(registered, "contexts") // Discord has filled in a default
	}
	return reflect.DeepEqual(d, registered)
}
