package art

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"strconv"
	"testing"

	"twenty48/engine"
)

// inlineSide is how large a client shows an emoji in a line of text.
const inlineSide = 22

var chatBackgrounds = map[string]rgb{"dark": 0x313338, "black": 0x000000, "light": 0xFFFFFF}

func decodePNG(t *testing.T, file []byte, err error) image.Image {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func emoji(t *testing.T, tile engine.Tile, fresh bool) image.Image {
	t.Helper()
	file, err := TilePNG(tile, fresh)
	if len(file) > 256<<10 {
		t.Errorf("tile %d takes %d bytes, more than Discord accepts", tile.Value(), len(file))
	}
	return decodePNG(t, file, err)
}

func rgbOf(c color.Color) rgb {
	r, g, b, _ := c.RGBA()
	return rgb(r>>8<<16 | g>>8<<8 | b>>8)
}

// luminance and contrast are as WCAG 2 defines them.
func luminance(c rgb) float64 {
	linear := func(channel rgb) float64 {
		v := float64(channel&0xFF) / 0xFF
		if v <= 0.04045 {
			return v / 12.92
		}
		return math.Pow((v+0.055)/1.055, 2.4)
	}
	return 0.2126*linear(c>>16) + 0.7152*linear(c>>8) + 0.0722*linear(c)
}

func contrast(a, b rgb) float64 {
	x, y := luminance(a)+0.05, luminance(b)+0.05
	return max(x/y, y/x)
}

type inlineEmoji [inlineSide][inlineSide]rgb

// inline shrinks an emoji on a background by averaging.
func inline(picture image.Image, background rgb) (small inlineEmoji) {
	c := newCanvas(emojiSide, emojiSide)
	c.clear(background)
	draw.Draw(c.RGBA, c.Rect, picture, image.Point{}, draw.Over)
	start := func(i int) int { return (i*emojiSide + inlineSide - 1) / inlineSide }
	for row := range inlineSide {
		for column := range inlineSide {
			var red, green, blue, count rgb
			for y := start(row); y < start(row+1); y++ {
				for x := start(column); x < start(column+1); x++ {
					pixel := c.RGBAAt(x, y)
					red, green, blue, count = red+rgb(pixel.R), green+rgb(pixel.G), blue+rgb(pixel.B), count+1
				}
			}
			small[row][column] = (red/count)<<16 | (green/count)<<8 | blue/count
		}
	}
	return small
}

func TestEmojisAreSquaresWithAClearMargin(t *testing.T) {
	for tile := range engine.LargestTile + 1 {
		picture := emoji(t, tile, tile == 1)
		if picture.Bounds() != image.Rect(0, 0, 128, 128) {
			t.Fatalf("tile %d is %v", tile.Value(), picture.Bounds())
		}
		for i := range 128 {
			for _, edge := range []image.Point{{i, 1}, {i, 126}, {1, i}, {126, i}} {
				if _, _, _, alpha := picture.At(edge.X, edge.Y).RGBA(); alpha != 0 {
					t.Fatalf("tile %d paints its margin at %v", tile.Value(), edge)
				}
			}
		}
	}
}

func TestAllFacesDifferInlineEvenWithoutColour(t *testing.T) {
	pictures := map[string]image.Image{"fresh 2": emoji(t, 1, true), "fresh 4": emoji(t, 2, true)}
	for tile := range engine.LargestTile + 1 {
		pictures[strconv.Itoa(tile.Value())] = emoji(t, tile, false)
	}
	for theme, background := range chatBackgrounds {
		seen := map[string]inlineEmoji{}
		for name, picture := range pictures {
			small := inline(picture, background)
			for otherName, other := range seen {
				if count := pixelsApart(small, other); count < 20 {
					t.Errorf("on %s, %s and %s differ in the brightness of only %d pixels", theme, name, otherName, count)
				}
			}
			seen[name] = small
		}
	}
}

func pixelsApart(a, b inlineEmoji) (count int) {
	for y := range inlineSide {
		for x := range inlineSide {
			if contrast(a[y][x], b[y][x]) >= 1.5 {
				count++
			}
		}
	}
	return count
}

func TestNumbersStandOut(t *testing.T) {
	for tile := engine.Empty + 1; tile <= engine.LargestTile; tile++ {
		f := faces[tile]
		if ratio := contrast(f.fill, f.ink); ratio < 4.5 {
			t.Errorf("tile %d has a contrast of %.2f, want 4.5", tile.Value(), ratio)
		}
		small, strong := inline(emoji(t, tile, false), f.fill), 0
		for _, row := range small[2 : inlineSide-2] {
			for _, pixel := range row[2 : inlineSide-2] {
				if contrast(pixel, f.fill) >= 3 {
					strong++
				}
			}
		}
		if strong < 30 {
			t.Errorf("inline, only %d pixels of the number %d keep a contrast of 3", strong, tile.Value())
		}
	}
}

func TestEveryTileHasAnEdgeInEveryTheme(t *testing.T) {
	for tile := range engine.LargestTile + 1 {
		picture := emoji(t, tile, false)
		for theme, background := range chatBackgrounds {
			small := inline(picture, background)
			outer, inner := small[0][inlineSide/2], small[1][inlineSide/2]
			if ratio := max(contrast(outer, background), contrast(inner, background)); ratio < 1.2 {
				t.Errorf("on %s, the edge of tile %d has a contrast of %.2f", theme, tile.Value(), ratio)
			}
		}
	}
}

func TestLabels(t *testing.T) {
	want := []string{
		"2", "4", "8", "16", "32", "64", "128", "256", "512", "1024", "2048", "4096", "8192",
		"16k", "32k", "65k", "131k", "262k", "524k",
	}
	for tile := engine.Empty + 1; tile <= engine.LargestTile; tile++ {
		if got := label(tile); got != want[tile-1] {
			t.Errorf("tile %d is labelled %q, want %q", tile.Value(), got, want[tile-1])
		}
	}
}

func TestEveryLetterInUseHasAGlyph(t *testing.T) {
	for _, letter := range "0123456789k/★" {
		if len(glyph(letter)) == 0 {
			t.Errorf("no glyph for %q", letter)
		}
	}
}

func TestGrouped(t *testing.T) {
	for count, want := range map[int]string{0: "0", 999: "999", 1000: "1 000", 250000: "250 000", 12345678: "12 345 678"} {
		if got := grouped(count); got != want {
			t.Errorf("grouped(%d) = %q, want %q", count, got, want)
		}
	}
}

func TestTileColorsDiffer(t *testing.T) {
	seen := map[int]bool{}
	for tile := range engine.LargestTile + 1 {
		colour := TileColor(tile)
		// Discord reads an accent of 0 as none.
		if colour <= 0 || colour > 0xFFFFFF || seen[colour] {
			t.Errorf("tile %d has the colour %#06x", tile.Value(), colour)
		}
		seen[colour] = true
	}
}

func TestATileBeyondTheLargest(t *testing.T) {
	if _, err := TilePNG(engine.LargestTile+1, false); err == nil {
		t.Error("it was drawn")
	}
	if got, want := TileColor(255), TileColor(engine.LargestTile); got != want {
		t.Errorf("its colour is %#06x, want %#06x", got, want)
	}
}
