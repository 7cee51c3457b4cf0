package simulator

import (
	"cmp"
	"net/http"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	maxUploadBytes = 10 << 20
	linkButton     = 5
)

// checkLimits reports the first of Discord's message limits that m breaks.
func checkLimits(m *Message) *refusal {
	if strings.TrimSpace(m.Content) == "" && len(m.Embeds)+len(m.Rows)+len(m.Attachments) == 0 {
		return refuse(http.StatusBadRequest, 50006, InvalidRequest, "Cannot send an empty message")
	}
	return cmp.Or(
		checkLength("content", m.Content, 0, 2000),
		checkCount("attachments", len(m.Attachments), 0, 10),
		checkDescriptions(m.Attachments),
		checkEmbeds(m),
		checkRows(m.Rows),
	)
}

func checkLength(what, text string, least, most int) *refusal {
	if n := utf8.RuneCountInString(text); n < least || n > most {
		return invalid("%s has %d characters, outside %d to %d", what, n, least, most)
	}
	return nil
}

func checkCount(what string, n, least, most int) *refusal {
	if n < least || n > most {
		return invalid("%s: %d is outside %d to %d", what, n, least, most)
	}
	return nil
}

func checkDescriptions(files []Attachment) (refused *refusal) {
	for _, file := range files {
		refused = cmp.Or(refused, checkLength("attachment description", file.Description, 0, 1024))
	}
	return refused
}

func checkEmbeds(m *Message) *refusal {
	refused := checkCount("embeds", len(m.Embeds), 0, 10)
	total := 0
	text := func(what, text string, least, most int) {
		text = strings.TrimSpace(text)
		total += utf8.RuneCountInString(text)
		refused = cmp.Or(refused, checkLength(what, text, least, most))
	}
	for _, embed := range m.Embeds {
		before := total
		text("embed title", embed.Title, 0, 256)
		text("embed description", embed.Description, 0, 4096)
		text("embed author", embed.Author.Name, 0, 256)
		text("embed footer", embed.Footer.Text, 0, 2048)
		for _, field := range embed.Fields {
			text("field name", field.Name, 1, 256)
			text("field value", field.Value, 1, 1024)
		}
		if total == before && embed.Image.URL == "" && embed.Thumbnail.URL == "" {
			refused = cmp.Or(refused, invalid("an embed is empty"))
		}
		refused = cmp.Or(refused,
			checkCount("embed fields", len(embed.Fields), 0, 25),
			checkCount("embed color", embed.Color, 0, 0xffffff),
			checkImage(m, embed.Image.URL),
			checkImage(m, embed.Thumbnail.URL),
		)
	}
	return cmp.Or(refused, checkCount("characters in all embeds", total, 0, 6000))
}

func checkImage(m *Message, url string) *refusal {
	name, attached := strings.CutPrefix(url, "attachment://")
	if attached && !slices.ContainsFunc(m.Attachments, func(a Attachment) bool { return a.Filename == name }) {
		return invalid("%s is not attached", url)
	}
	return nil
}

func checkRows(rows []Row) *refusal {
	refused := checkCount("rows", len(rows), 0, 5)
	customIDs := make([]string, 0, 25)
	for _, row := range rows {
		if row.Type != ActionRow {
			return invalid("a top-level component has type %d, not an action row", row.Type)
		}
		refused = cmp.Or(refused, checkCount("components in a row", len(row.Components), 1, 5))
		for _, c := range row.Components {
			if c.Type != Button && len(row.Components) > 1 {
				return invalid("select %q shares its row", c.CustomID)
			}
			if c.CustomID != "" && slices.Contains(customIDs, c.CustomID) {
				return invalid("custom_id %q is used twice", c.CustomID)
			}
			customIDs = append(customIDs, c.CustomID)
			refused = cmp.Or(refused, checkComponent(c))
		}
	}
	return refused
}

func checkComponent(c Component) *refusal {
	switch c.Type {
	case Button:
		return checkButton(c)
	case StringSelect, RoleSelect, ChannelSelect:
		return checkSelect(c)
	default:
		return invalid("component type %d is not supported", c.Type)
	}
}

func checkButton(c Component) *refusal {
	target := checkLength("custom_id", c.CustomID, 1, 100)
	if c.Style == linkButton {
		target = checkLength("button url", c.URL, 1, 512)
	}
	switch {
	case c.Label == "" && c.Emoji == nil:
		return invalid("button %q has neither label nor emoji", c.CustomID)
	case c.CustomID != "" && c.URL != "":
		return invalid("button %q has both custom_id and url", c.CustomID)
	}
	return cmp.Or(target, checkCount("button style", c.Style, 1, linkButton), checkLength("button label", c.Label, 0, 80))
}

func checkSelect(c Component) *refusal {
	least, most := c.valueRange()
	refused := cmp.Or(
		checkLength("custom_id", c.CustomID, 1, 100),
		checkLength("placeholder", c.Placeholder, 0, 150),
		checkCount("max_values", most, 1, 25),
		checkCount("min_values", least, 0, most),
		checkDefaultValues(c),
	)
	if c.Type != StringSelect {
		return cmp.Or(refused, checkCount("options", len(c.Options), 0, 0))
	}
	values := map[string]bool{}
	defaults := 0
	for _, option := range c.Options {
		if values[option.Value] {
			return invalid("option value %q is used twice", option.Value)
		}
		values[option.Value] = true
		if option.Default {
			defaults++
		}
		refused = cmp.Or(refused,
			checkLength("option label", option.Label, 1, 100),
			checkLength("option value", option.Value, 1, 100),
			checkLength("option description", option.Description, 0, 100),
		)
	}
	return cmp.Or(refused, checkCount("options", len(c.Options), most, 25), checkCount("default options", defaults, 0, most))
}

// defaultValueTypes says what each kind of select can start with.
var defaultValueTypes = map[ComponentType]string{RoleSelect: "role", ChannelSelect: "channel"}

func checkDefaultValues(c Component) *refusal {
	if len(c.DefaultValues) == 0 {
		return nil
	}
	for _, value := range c.DefaultValues {
		if wanted, takes := defaultValueTypes[c.Type]; !takes || value.Type != wanted {
			return invalid("select %q cannot start with a %q", c.CustomID, value.Type)
		}
	}
	least, most := c.valueRange()
	return checkCount("default_values", len(c.DefaultValues), least, most)
}

// valueRange is how many values a select takes.
func (c Component) valueRange() (least, most int) {
	least = 1
	if c.MinValues != nil {
		least = *c.MinValues
	}
	return least, cmp.Or(c.MaxValues, 1)
}
