package render

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"regexp"
	"strconv"
	"sync"

	"twenty48/engine"
	"twenty48/render/art"
)

// largestSpawn is the tile 4. Only tiles up to it need a face for when they are new.
const largestSpawn engine.Tile = 2

// Face is one application emoji: a tile, or a tile that has just appeared.
type Face struct {
	tile  engine.Tile
	fresh bool
}

// Faces lists every face that a game can need.
func Faces() []Face {
	var faces []Face
	for tile := engine.Empty; tile <= engine.LargestTile; tile++ {
		faces = append(faces, Face{tile: tile})
		if tile != engine.Empty && tile <= largestSpawn {
			faces = append(faces, Face{tile: tile, fresh: true})
		}
	}
	return faces
}

// label names the face in a message. Discord draws an emoji by its id alone, and short labels keep
// an 8×8 board within a message's 2000 characters.
func (f Face) label() string {
	label := "t" + strconv.Itoa(f.tile.Value())
	if f.fresh {
		label += "_new"
	}
	return label
}

// Name is the name to upload the face under: its label and a checksum of its picture. Discord cannot
// change an emoji's picture, so a changed one needs a new name.
func (f Face) Name() string { return faceNames()[f] }

var faceNames = sync.OnceValue(func() map[Face]string {
	names := map[Face]string{}
	for _, face := range Faces() {
		picture, _ := face.PNG() // the upload reports a failure
		names[face] = fmt.Sprintf("%s_%04x", face.label(), uint16(crc32.ChecksumIEEE(picture)))
	}
	return names
})

// checksumSuffix is what [Face.Name] adds to a label.
var checksumSuffix = regexp.MustCompile(`_[0-9a-f]{4}$`)

// PNG draws the face.
func (f Face) PNG() ([]byte, error) { return art.TilePNG(f.tile, f.fresh) }

// Tiles are the uploaded emojis. With none, boards are drawn as text.
type Tiles map[Face]string

// NewTiles takes the application's emoji ids by name. For a picture that is not uploaded yet it
// uses the face's latest earlier one. It returns none unless every face has a picture, so that a
// board does not switch between emojis and text in mid-game.
func NewTiles(ids map[string]string) Tiles {
	latest := map[string]string{}
	for name, id := range ids {
		label := checksumSuffix.ReplaceAllString(name, "")
		latest[label] = max(latest[label], id) // ids grow with time
	}
	tiles := Tiles{}
	for _, face := range Faces() {
		id := cmp.Or(ids[face.Name()], latest[face.label()])
		if id == "" {
			return nil
		}
		tiles[face] = "<:" + face.label() + ":" + id + ">"
	}
	return tiles
}
