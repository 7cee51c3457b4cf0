package settings

import (
	"encoding/binary"
	"maps"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"
)

func inUTF16(text string, order binary.AppendByteOrder) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

var sameFile = map[string]string{
	"plain":            "A=one\nB=two words\n",
	"no final newline": "A=one\nB=two words",
	"BOM":              "\ufeffA=one\nB=two words\n",
	"CRLF":             "A=one\r\nB=two words\r\n",
	"CR":               "A=one\rB=two words\r",
	"UTF-16 LE":        inUTF16("\ufeffA=one\r\nB=two words\r\n", binary.LittleEndian),
	"UTF-16 BE":        inUTF16("\ufeffA=one\r\nB=two words\r\n", binary.BigEndian),
	"Latin-1 comment":  "# caf\xe9\nA=one\nB=two words\n",
	"quotes":           "A='one'\nB=\"two words\"\n",
	"curly quotes":     "A=‘one’\nB=“two words”\n",
	"spaces":           "  A = one  \n\n\tB\u00a0=\t\" two words \"\n",
	"invisible":        "A=\u200bone\u00a0\n\ufeffB=two words\n",
	"comments":         "# it's\nA=one # a # b\nB=\"two words\" # \"c\"\nC= # none\n",
	"export":           "export A=one\nexport B='two words'\n",
	"lower case":       "a=one\nb=two words\n",
	"repeats":          "A=zero\nA=one\nB=two words\nB=\n",
}

func TestDotenvReadsAFileHoweverItWasSaved(t *testing.T) {
	want := map[string]string{"A": "one", "B": "two words"}
	for name, file := range sameFile {
		if got, err := parseDotenv([]byte(file)); err != nil || !maps.Equal(got, want) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestDotenvKeepsPasswordsWhole(t *testing.T) {
	for written, want := range map[string]string{
		`pa$SW0rd`:    `pa$SW0rd`,
		`"pa$SW0rd"`:  `pa$SW0rd`,
		`'pa$SW0rd'`:  `pa$SW0rd`,
		`"pa\$SW0rd"`: `pa$SW0rd`,
		`pa$$word$`:   `pa$$word$`,
		`pa$(word)`:   `pa$(word)`,
		`'${word}'`:   `${word}`,
		`x#y=z`:       `x#y=z`,
		`#xy`:         `#xy`,
		`"x #y"`:      `x #y`,
		`it's`:        `it's`,
	} {
		if got, err := parseDotenv([]byte("A=" + written)); err != nil || got["A"] != want {
			t.Errorf("%s read as %q, %v", written, got["A"], err)
		}
	}
}

var brokenFiles = map[string]string{
	"A=1\nhunter2\nB=hunter2\n":                         "line 2 is not a setting",
	"A=1\r\n\r\nhunter2":                                "line 3 is not a setting",
	"redis://:hunter2@host\n":                           "line 1 is not a setting",
	"$env:A = hunter2\n":                                "line 1 is not a setting",
	"A-B=hunter2\n":                                     "line 1 is not a setting",
	"A=\"hunter2\nB=hunter2\"\n":                        "line 1 has a quote",
	"A='hunter2' hunter2\n":                             "line 1 has a quote",
	"A=${hunter2}\n":                                    "line 1 refers to a variable",
	inUTF16("A=hunter2", binary.LittleEndian):           "save it as UTF-8",
	inUTF16("A=hunter2", binary.BigEndian):              "save it as UTF-8",
	"A=1\n" + inUTF16("B=hunter2", binary.LittleEndian): "save it as UTF-8",
}

func TestDotenvNamesTheBrokenLineAndNoSecret(t *testing.T) {
	for file, want := range brokenFiles {
		_, err := parseDotenv([]byte(file))
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), secret) {
			t.Errorf("%q: got %v, want %q", file, err, want)
		}
	}
}

// Apart from its line number, every error is one of a few fixed sentences, so
// none can carry a piece of the file.
func FuzzDotenv(f *testing.F) {
	digits := regexp.MustCompile(`\d+`)
	sentences := map[string]bool{}
	for file := range brokenFiles {
		f.Add([]byte(file))
		_, err := parseDotenv([]byte(file))
		sentences[digits.ReplaceAllString(err.Error(), "N")] = true
	}
	for _, file := range sameFile {
		f.Add([]byte(file))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		values, err := parseDotenv(data)
		if err != nil && !sentences[digits.ReplaceAllString(err.Error(), "N")] {
			t.Errorf("unexpected error %q", err)
		}
		for name, value := range values {
			if name == "" || value == "" || value != strings.TrimSpace(value) {
				t.Errorf("read %q=%q", name, value)
			}
		}
	})
}
