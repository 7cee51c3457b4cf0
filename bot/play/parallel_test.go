package play

import (
	"strings"
	"testing"
)

func TestAPanicInParallelWorkIsItsError(t *testing.T) {
	results, err := inParallel([]int{4, 0, 2}, func(n int) (int, error) { return 8 / n, nil })
	if err == nil || !strings.Contains(err.Error(), "divide by zero") || results[0] != 2 || results[2] != 4 {
		t.Errorf("got %v and %v; want the other results, and the panic as an error", results, err)
	}
}
