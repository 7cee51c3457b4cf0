package settings

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"strings"

	"twenty48/storage/redisconn"
)

// lookup gives a setting's value, or "" if it is not set.
type lookup func(name string) string

// tidy strips a trailing comment, quotes and a leading "NAME=" from a value. docker --env-file,
// cmd.exe and hosting panels pass these on as part of the value.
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

// explainPaste gives an invalid value a better error if it looks like a pasted template: a
// variable or placeholder that was not replaced, several lines, or an unbalanced quote.
func explainPaste(name, value string, invalid error) error {
	var problem string
	switch {
	case invalid == nil:
		return nil
	case variable.MatchString(value):
		problem = "holds the name of a variable, which nothing has replaced: write the value out, or correct the reference where it is set"
	case placeholder.MatchString(value):
		problem = "holds a part in angle brackets: put the real value in its place, without the brackets"
	case strings.Contains(value, "\n"):
		problem = "has more than one line: keep only the value"
	case value != "" && isQuote(value[0]) != isQuote(value[len(value)-1]):
		problem = "has a quote at one end only: remove it"
	default:
		return invalid
	}
	if name == "REDIS_URL" { // a generated password can look like any of these
		problem += "; " + redisconn.EncodingFix
	}
	return fmt.Errorf("%s %s", name, problem)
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
		return "", fmt.Errorf("%s_FILE names no file that the bot's user can read (%w): it takes a path, and %[1]s the value itself; "+
			"for the packaged service, %[3]s", name, failure.Err, CredentialFix(name+"_FILE", "/path/of/the/file"))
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
