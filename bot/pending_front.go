package bot

import "twenty48/render"

func init() {
	commandRoutes["2048 help"] = route{handle: (*bot).quickStart}
	commandRoutes["Duel at 2048"] = route{handle: onMember("opponent", (*bot).invite)}
	commandRoutes["Stats at 2048"] = route{handle: onMember("user", (*bot).stats)}
	controlRoutes[render.VerbHintGame] = route{handle: (*bot).hintGame}
	controlRoutes[render.VerbCommands] = route{handle: (*bot).help}
}
