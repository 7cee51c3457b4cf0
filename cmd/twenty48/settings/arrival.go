package settings

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"strings"
)

// This file undoes, or names, what happens to a value on its way to the bot.

// lookup gives a setting's value, or "" if it is not set.
type lookup func(name string) string

// tidy drops what a .env reader would have, and docker --env-file, cmd.exe and panels leave on:
// a comment, quotes, and the name where a whole line was pasted as the value.
func tidy(name, value string) string {
	value = strings.TrimFunc(plainText.Replace(value), isBlank)
	value = strings.TrimPrefix(value, name+"=")
	if quoted := quotedValue.FindStringSubmatch(value); quoted != nil {
		value = quoted[1] + quoted[2]
	} else {
		value = comment.ReplaceAllString(" "+value, "")
	}
	return strings.TrimFunc(value, isBlank)
}

var (
	quotedValue = regexp.MustCompile(`(?s)^(?:"(.*?)"|'(.*?)')(?:\s+#.*)?$`)

	variable    = regexp.MustCompile(`\$[{(]|(?:^|:)\$[A-Z_]+$|^%[A-Z_]+%$|\{\{`)
	placeholder = regexp.MustCompile(`<[^<>]*>`)
)

// explainArrival replaces the refusal of a value that never became what its writer meant.
func explainArrival(name, value string, refusal error) error {
	switch {
	case refusal == nil:
	case variable.MatchString(value):
		return fmt.Errorf("%s holds the name of a variable, which nothing has replaced: write the value out, or correct the reference where it is set", name)
	case placeholder.MatchString(value):
		return fmt.Errorf("%s holds a part in angle brackets: put the real value in its place, without the brackets", name)
	case strings.Contains(value, "\n"):
		return fmt.Errorf("%s has more than one line: keep only the value", name)
	case value != "" && isQuote(value[0]) != isQuote(value[len(value)-1]):
		return fmt.Errorf("%s has a quote at one end only: remove it", name)
	}
	return refusal
}

// secret reads a setting that may be kept in the file that NAME_FILE names.
func (get lookup) secret(name string) (string, error) {
	value, path := get(name), get(name+"_FILE")
	if path == "" {
		return value, nil
	}
	if value != "" {
		return "", fmt.Errorf("%s and %[1]s_FILE are both set: unset one", name)
	}
	data, err := os.ReadFile(path)
	if failure, ok := errors.AsType[*fs.PathError](err); ok { // its path may be the secret itself
		return "", fmt.Errorf("%s_FILE names no file that the bot's user can read (%w): it takes a path, and %[1]s the value itself", name, failure.Err)
	}
	text, err := asText(data)
	if err != nil {
		return "", fmt.Errorf("the file in %s_FILE %w", name, err)
	}
	if value = tidy(name, text); value == "" {
		return "", fmt.Errorf("the file in %s_FILE is empty: put the value in it", name)
	}
	return value, nil
}
