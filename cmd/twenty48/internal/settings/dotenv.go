package settings

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/joho/godotenv"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const dotenvFile = ".env"

var (
	assignment = regexp.MustCompile(`^(?:export\s+)?([A-Za-z_][\w.]*)\s*=(.*)$`)
	comment    = regexp.MustCompile(`\s#.*$`)

	// What editors and web pages put in place of plain characters.
	plainText = strings.NewReplacer(
		"\r\n", "\n", "\r", "\n",
		"“", `"`, "”", `"`, "„", `"`, "‘", "'", "’", "'",
		"\u00a0", " ", "\u200b", "", "\ufeff", "",
	)
)

// readDotenv returns no values for a file that is not there.
func readDotenv(path string) (variables, error) {
	// A folder of that name is someone's Python environment, or an empty Docker mount.
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) || (err == nil && info.IsDir()) {
		return variables{}, nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("%w: run this as the file's owner (with sudo for the package), or let the bot's user read it", err)
	}
	return parseDotenv(data)
}

// parseDotenv gives godotenv one line at a time, so that a failure has a line
// number. godotenv's own errors quote the rest of the file, secrets included.
func parseDotenv(data []byte) (variables, error) {
	text, err := asText(data)
	if err != nil {
		return nil, fmt.Errorf("%s %w", dotenvFile, err)
	}
	values := variables{}
	for i, line := range strings.Split(plainText.Replace(text), "\n") {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		name, value, err := parseLine(line)
		if err != nil {
			return nil, fmt.Errorf("%s line %d %w", dotenvFile, i+1, err)
		}
		// The example file's empty line must not undo a value pasted above it.
		if value != "" {
			values[name] = value
		}
	}
	return values, nil
}

// asText refuses a zero byte, which no setting holds and UTF-16 without a BOM is full of.
func asText(data []byte) (string, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	if err != nil || slices.Contains(text, 0) {
		return "", errors.New("is not plain text: save it as UTF-8")
	}
	return string(text), nil
}

func parseLine(line string) (name, value string, err error) {
	match := assignment.FindStringSubmatch(line)
	if match == nil {
		return "", "", errors.New("is not a setting: write it as NAME=value on one line, or start it with # to ignore it")
	}
	name, value = strings.ToUpper(match[1]), strings.TrimSpace(match[2])
	if strings.IndexAny(value, `"'`) != 0 {
		// godotenv would take the comment in "A= # note" for the value.
		value = strings.TrimSpace(comment.ReplaceAllString(match[2], ""))
	}
	if !strings.HasPrefix(value, "'") {
		if strings.Contains(value, "${") {
			return "", "", errors.New("refers to a variable, which is not supported: write the value out, in single quotes if it holds a $")
		}
		// godotenv would expand part of a password such as pa$SW0rd to nothing.
		value = strings.NewReplacer(`\$`, `\$`, "$", `\$`).Replace(value)
	}
	parsed, err := godotenv.Unmarshal("VALUE=" + value)
	if err != nil || len(parsed) != 1 {
		return "", "", errors.New("has a quote that does not close at the end of the value: close it, or remove the quotes")
	}
	return name, strings.TrimSpace(parsed["VALUE"]), nil
}
