package render

import (
	"strconv"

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

// Name is the emoji's name. Short names keep an 8×8 board within a message's 2000 characters.
func (f Face) Name() string {
	name := "t" + strconv.Itoa(f.tile.Value())
	if f.fresh {
		name += "_new"
	}
	return name
}

// PNG draws the face.
func (f Face) PNG() ([]byte, error) { return art.TilePNG(f.tile, f.fresh) }

// Tiles are the uploaded emojis. With none, boards are drawn as text.
type Tiles map[Face]string

// NewTiles takes the application's emoji ids by name. It returns none unless every face is there,
// so that a board does not switch between emojis and text in mid-game.
func NewTiles(ids map[string]string) Tiles {
	tiles := Tiles{}
	for _, face := range Faces() {
		id, ok := ids[face.Name()]
		if !ok {
			return nil
		}
		tiles[face] = "<:" + face.Name() + ":" + id + ">"
	}
	return tiles
}
