package storage

import (
	"github.com/redis/go-redis/v9"

	"twenty48/storage/internal/redisx"
)

// database is a store with its connections.
type database struct {
	*Store
	redis  *redisx.Client
	client redis.UniversalClient
}

func open(store *Store) *database {
	db := &database{Store: store}
	db.redis, db.client = store.Clients()
	return db
}
