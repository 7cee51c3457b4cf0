# cp .env.example .env, put the token in it, then: docker compose up -d

# The volume is named after the project. A fixed name keeps the games when the
# folder is renamed.
name: twenty48

services:
  bot:
    build: .
    env_file: .env
    environment:
      # These win over .env, whose addresses are meant for the host.
      REDIS_URL: redis://redis:6379
      REDIS_MODE: standalone
      METRICS_ADDR: ":9090"
    depends_on:
      redis:
        condition: service_healthy
    healthcheck:
      test: ["CMD", "/twenty48", "health"]
      interval: 15s
      timeout: 5s
      start_period: 1m
    restart: unless-stopped
    stop_grace_period: 30s
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging: &rotated-logs
      driver: local

  # No port is published: only the bot can reach this Redis.
  redis:
    image: redis:8-alpine
    # A deleted name stays in the append-only file until that is rewritten. By default that waits
    # for 64 MB and for the file to double; here it takes 64 KB and a tenth more.
    command: >-
      redis-server --appendonly yes --appendfsync everysec --maxmemory-policy noeviction
      --auto-aof-rewrite-min-size 64kb --auto-aof-rewrite-percentage 10
    volumes:
      - redis-data:/data
    healthcheck:
      # redis-cli also exits with 0 while Redis answers that it is still loading.
      test: ["CMD-SHELL", "redis-cli ping | grep -q PONG"]
      interval: 5s
      timeout: 3s
      start_period: 2m
    restart: unless-stopped
    stop_grace_period: 1m
    logging: *rotated-logs

volumes:
  redis-data:
