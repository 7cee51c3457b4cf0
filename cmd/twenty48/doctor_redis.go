package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"twenty48/storage/redisconn"
)

var memoryStore = finding{warning, "redis", "REDIS_URL=memory forgets every game and score when the bot stops", "point it at a real Redis to keep them"}

func checkRedis(ctx context.Context, config redisconn.Config) []finding {
	if config.URL == redisconn.Memory {
		return []finding{memoryStore}
	}
	conn, err := redisconn.Open(ctx, config)
	if err != nil {
		return []finding{failed("redis", err)}
	}
	defer conn.Close()

	var findings []finding
	masters, err := conn.Masters(ctx)
	if err != nil {
		findings = append(findings, finding{failure, "redis", fmt.Sprintf("a master does not answer (%v)", err), "start it, or promote its replica"})
	}
	for _, node := range masters {
		findings = append(findings, checkVersion(node, cmp.Or(node.Addr, config.String())), checkPersistence(node), checkEviction(node))
	}
	return findings
}

func checkVersion(node redisconn.Node, addr string) finding {
	const subject = "redis"
	switch {
	case node.Version == "":
		return finding{warning, subject, addr + " does not tell its version", "make sure that it is " + redisconn.OldestVersion + " or later"}
	case node.TooOld():
		return finding{failure, subject, addr + " is version " + node.Version, "upgrade it to " + redisconn.OldestVersion + " or later"}
	}
	return finding{grade: healthy, subject: subject, text: addr + " is version " + node.Version}
}

func checkPersistence(node redisconn.Node) finding {
	const subject = "persistence"
	switch {
	case node.SaveFailing:
		return finding{failure, subject, "the last write to disk failed", "free disk space, and see Redis's log"}
	case node.AppendOnly == "":
		return finding{warning, subject, "Redis does not tell whether it writes to disk", "turn on append-only persistence with its provider"}
	case node.AppendOnly == "no":
		return finding{failure, subject, "the append-only file is off, so a crash loses everything since the last snapshot",
			`run "CONFIG SET appendonly yes", then put "appendonly yes" in redis.conf`}
	case node.AppendFsync == "no":
		return finding{warning, subject, "appendfsync is no, so a power cut can lose about 30 seconds of play", `put "appendfsync everysec" in redis.conf`}
	}
	return finding{grade: healthy, subject: subject, text: "append-only file, appendfsync " + cmp.Or(node.AppendFsync, "not told")}
}

func checkEviction(node redisconn.Node) finding {
	const (
		subject = "eviction"
		fix     = `run "CONFIG SET maxmemory-policy noeviction", and put the same in redis.conf`
	)
	policy := "maxmemory-policy is " + node.EvictionPolicy
	switch {
	case node.EvictionPolicy == "":
		return finding{warning, subject, "Redis does not tell its maxmemory-policy", "choose noeviction with its provider"}
	case strings.HasPrefix(node.EvictionPolicy, "volatile"):
		return finding{failure, subject, policy + ", so a full Redis deletes contests and weekly leaderboards early", fix}
	case node.EvictionPolicy != "noeviction":
		return finding{failure, subject, policy + ", so a full Redis deletes games", fix}
	case node.MaxMemory > 0 && node.UsedMemory > node.MaxMemory/10*9:
		return finding{warning, subject, "over 90% of maxmemory is used, and moves are refused at 100%", "raise maxmemory"}
	}
	return finding{grade: healthy, subject: subject, text: policy}
}
