package backup

import (
	"github.com/redis/go-redis/v9"

	"twenty48/storage"
	"twenty48/storage/internal/redisx"
)

// database is a store with its connections.
type database struct {
	*storage.Store
	redis  *redisx.Client
	client redis.UniversalClient
}

func open(store *storage.Store) *database {
	db := &database{Store: store}
	db.redis, db.client = store.Clients()
	return db
}
