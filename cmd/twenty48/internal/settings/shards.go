package settings

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// maxShards is far above any bot's need, and keeps a typo from opening millions
// of connections.
const maxShards = 1 << 16

var spacedDash = regexp.MustCompile(`\s*[-–]\s*`)

// parseShards reads a count and a list of ids and ranges such as "0-3,8".
func parseShards(countValue, idsValue string) (count int, ids []int, err error) {
	if countValue == "" {
		if idsValue != "" {
			// Discord's recommendation can change between the starts of two processes.
			return 0, nil, errors.New("SHARD_IDS needs SHARD_COUNT: set it to the same total in every process")
		}
		return 0, nil, nil
	}
	count, err = strconv.Atoi(countValue)
	if err != nil || count < 1 || count > maxShards {
		return 0, nil, fmt.Errorf("SHARD_COUNT is not a whole number from 1 to %d: correct it, or unset it for the count that Discord recommends", maxShards)
	}
	if idsValue == "" {
		return count, nil, nil
	}
	if ids, err = parseShardIDs(idsValue, count); err != nil {
		return 0, nil, err
	}
	return count, ids, nil
}

func parseShardIDs(value string, count int) ([]int, error) {
	errShape := errors.New("SHARD_IDS is not a list of shards: write it like 0,1,2 or 0-3,8")
	parts := strings.Fields(strings.ReplaceAll(spacedDash.ReplaceAllString(value, "-"), ",", " "))
	if len(parts) == 0 {
		return nil, errShape
	}
	var ids []int
	for _, part := range parts {
		from, to, isRange := strings.Cut(part, "-")
		if !isRange {
			to = from
		}
		first, firstErr := strconv.Atoi(from)
		last, lastErr := strconv.Atoi(to)
		if firstErr != nil || lastErr != nil || first > last {
			return nil, errShape
		}
		if last >= count {
			return nil, fmt.Errorf("SHARD_IDS names a shard that SHARD_COUNT does not have: use 0 to %d", count-1)
		}
		for id := first; id <= last; id++ {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids), nil
}
