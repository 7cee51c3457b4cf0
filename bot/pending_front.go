package bot

import "twenty48/render"

func init() {
	controlRoutes[render.VerbHintGame] = route{handle: (*bot).hintGame}
}
