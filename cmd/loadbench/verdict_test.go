package main

import (
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"twenty48/bot/simulator"
)

var epoch = time.Unix(1e9, 0)

// inputsAt makes served inputs at an even rate.
func inputsAt(rate int, from, span, latency time.Duration) (inputs timeline) {
	for at := from; at < from+span; at += time.Second / time.Duration(rate) {
		inputs = append(inputs, event{due: epoch.Add(at), latency: latency, counts: true})
	}
	return inputs
}

// evenSides is a comparison whose sides are equal, but for one turn of the subject's in which the
// machine stalled: every figure is far off, and an input is lost.
func evenSides() (c comparison) {
	turn := func(latency, took time.Duration) tally {
		return tally{inputsAt(100, 0, time.Second, latency), took, cpuTime{program: took / 10}}
	}
	for range 9 {
		c.subject, c.reference = append(c.subject, turn(time.Millisecond, time.Second)), append(c.reference, turn(time.Millisecond, time.Second))
	}
	c.subject[4] = turn(time.Second, 10*time.Second)
	c.subject[4].timeline[0].err = errDeferred
	return c
}

func (c comparison) costMore(factor float64) {
	for i := range c.subject {
		c.subject[i].cpu.redis += time.Duration((factor - 1) * float64(c.subject[i].cpu.program))
	}
}

func (c comparison) slowDown() {
	c.subject.eachInput(func(_ int, e *event) { e.latency += 9 * time.Millisecond })
}

func (c comparison) loseInputs() {
	c.subject.eachInput(func(i int, e *event) {
		if i%50 == 1 {
			e.err = errRefused
		}
	})
}

func (ts turns) eachInput(change func(index int, e *event)) {
	for _, t := range ts {
		for i := range t.timeline {
			change(i, &t.timeline[i])
		}
	}
}

func missedBy(m measurement) (missed, targets []string) {
	r := report{out: io.Discard}
	m.judge(&r)
	for _, figure := range r.rows {
		if figure.missed {
			missed = append(missed, figure.name)
		}
		if figure.target != "" {
			targets = append(targets, figure.name)
		}
	}
	return missed, targets
}

// checkVerdicts wants a healthy measurement to meet every target. Each fault is named by a part of
// one target's name, and must miss that target alone. Every target needs a fault.
func checkVerdicts[M measurement](t *testing.T, healthy func() M, faults map[string]func(*M)) {
	t.Helper()
	missed, untested := missedBy(healthy())
	if len(missed) > 0 {
		t.Errorf("a healthy run misses %q", missed)
	}
	for name, fault := range faults {
		m := healthy()
		fault(&m)
		if missed, _ = missedBy(m); len(missed) != 1 || !strings.Contains(missed[0], name) {
			t.Errorf("the fault for %q misses %q", name, missed)
		}
		untested = slices.DeleteFunc(untested, func(target string) bool { return slices.Contains(missed, target) })
	}
	if len(untested) > 0 {
		t.Errorf("no fault misses %q", untested)
	}
}

func TestCPUVerdicts(t *testing.T) {
	checkVerdicts(t, func() cpuRun {
		run := cpuRun{comparison: evenSides()}
		run.costMore(1.29)
		return run
	}, map[string]func(*cpuRun){
		"CPU a move": func(r *cpuRun) { r.costMore(1.02) },
		"latency":    func(r *cpuRun) { r.slowDown() },
		"refused":    func(r *cpuRun) { r.loseInputs() },
	})
}

func TestRevisionVerdicts(t *testing.T) {
	checkVerdicts(t, func() revisionRun { return revisionRun{evenSides()} }, map[string]func(*revisionRun){
		"CPU a move": func(r *revisionRun) { r.costMore(1.06) },
		"refused":    func(r *revisionRun) { r.loseInputs() },
	})
}

func TestLongGameVerdicts(t *testing.T) {
	checkVerdicts(t, func() longRun { return longRun{evenSides()} }, map[string]func(*longRun){
		"CPU a move": func(r *longRun) { r.costMore(1.2) },
		"refused":    func(r *longRun) { r.loseInputs() },
	})
}

func TestLeaderboardVerdicts(t *testing.T) {
	checkVerdicts(t, func() leaderboardRun { return leaderboardRun{evenSides()} }, map[string]func(*leaderboardRun){
		"CPU a page": func(r *leaderboardRun) { r.costMore(2.1) },
		"refused":    func(r *leaderboardRun) { r.loseInputs() },
	})
}

func TestBytesVerdicts(t *testing.T) {
	checkVerdicts(t, func() bytesRun { return bytesRun{game: 3000} }, map[string]func(*bytesRun){"game": func(r *bytesRun) { r.game++ }})
}

func TestSustainedVerdicts(t *testing.T) {
	checkVerdicts(t, func() sustainedRun {
		run := sustainedRun{comparison: evenSides(), peaks: peaks{50, 40}, samples: slices.Repeat([]sample{{heapGoal: 20e6}}, 20), shown: 900}
		run.samples[19] = sample{heapGoal: 60e6, moves: 900}
		return run
	}, map[string]func(*sustainedRun){
		"Moves a second": func(r *sustainedRun) {
			for i := range r.subject {
				r.subject[i].elapsed += 400 * time.Millisecond
			}
		},
		"memory": func(r *sustainedRun) { r.botPeak *= 2 },
		"Heap": func(r *sustainedRun) {
			for i := range r.samples {
				r.samples[i].heapGoal += float64(i) * 0.3e6
			}
		},
		"Goroutines":  func(r *sustainedRun) { r.after.goroutines++ },
		"moves shown": func(r *sustainedRun) { r.shown -= 2 },
		"refused":     func(r *sustainedRun) { r.loseInputs() },
	})
}

func TestDistantVerdicts(t *testing.T) {
	checkVerdicts(t, func() distantRun {
		run := distantRun{tally{timeline: inputsAt(1000, 0, time.Second, roundTrip)}}
		run.timeline[0].latency = time.Minute
		return run
	}, map[string]func(*distantRun){
		"round trip": func(r *distantRun) { r.timeline = inputsAt(1000, 0, time.Second, 2*roundTrip) },
		"too late":   func(r *distantRun) { r.timeline = append(r.timeline, inputsAt(10, 0, time.Second, time.Minute)...) },
	})
}

func TestSlowWorkVerdicts(t *testing.T) {
	checkVerdicts(t, func() slowRun {
		return slowRun{comparison: evenSides(), workers: 1, samples: append(slices.Repeat([]sample{{slowJobs: 5}}, 9), sample{})}
	}, map[string]func(*slowRun){
		"waiting for a worker": func(r *slowRun) { r.workers = 5 },
		"latency":              func(r *slowRun) { r.slowDown() },
		"refused":              func(r *slowRun) { r.requests = slices.Repeat(timeline{{err: errRefused}}, 20) },
	})
}

func TestMidnightVerdicts(t *testing.T) {
	postsAt := func(rate int) (posts calls) {
		for _, e := range inputsAt(rate, 0, 10*time.Second, 0) {
			posts = append(posts, call{at: e.due, route: simulator.CreateMessage})
		}
		return posts
	}
	checkVerdicts(t, func() midnightRun {
		run := midnightRun{comparison: evenSides(), taps: inputsAt(10, 0, 10*time.Second, 20*time.Millisecond), calls: postsAt(30), span: 10 * time.Second}
		run.taps[0].latency = 2 * time.Second
		return run
	}, map[string]func(*midnightRun){
		"Posts":      func(r *midnightRun) { r.calls = postsAt(10) },
		"busiest":    func(r *midnightRun) { r.calls = postsAt(51) },
		"429":        func(r *midnightRun) { r.rateLimited = 2 },
		"tap":        func(r *midnightRun) { r.taps = inputsAt(10, 0, 10*time.Second, time.Second) },
		"of latency": func(r *midnightRun) { r.slowDown() },
		"too late":   func(r *midnightRun) { r.loseInputs() },
	})
}

// refuse makes every nth input that is due between two seconds of the run a refusal with that latency.
func (run overloadRun) refuse(nth int, from, until, latency time.Duration) {
	for i, e := range run.inputs.timeline {
		if at := e.due.Sub(epoch); i%nth == 0 && at >= from*time.Second && at < until*time.Second {
			run.inputs.timeline[i] = event{due: e.due, latency: latency, err: errCrowded}
		}
	}
}

// healthyOverload serves 200 a second of 400, from second 1 to second 7. One input is refused long after.
func healthyOverload() overloadRun {
	run := overloadRun{capacity: 200, start: epoch.Add(time.Second), end: epoch.Add(7 * time.Second), finish: epoch.Add(12 * time.Second)}
	run.inputs.timeline = slices.Concat(
		inputsAt(100, 0, time.Second, roundTrip), inputsAt(400, time.Second, 6*time.Second, 3*roundTrip), inputsAt(100, 7*time.Second, 5*time.Second, roundTrip))
	run.refuse(2, 1, 7, time.Millisecond)
	run.refuse(100, 11, 12, time.Second)
	return run
}

func TestOverloadVerdicts(t *testing.T) {
	checkVerdicts(t, healthyOverload, map[string]func(*overloadRun){
		"refused in":    func(r *overloadRun) { r.inputs.timeline = inputsAt(400, 0, 12*time.Second, roundTrip) },
		"over capacity": func(r *overloadRun) { r.refuse(1, 4, 7, time.Millisecond) },
		"at once":       func(r *overloadRun) { r.refuse(2, 1, 2, roundTrip) },
		"the store":     func(r *overloadRun) { r.staleBoards = 1 },
		"normal":        func(r *overloadRun) { r.refuse(5, 7, 11, time.Millisecond) },
	})
}

func TestRecoveryEndsWithTheTrouble(t *testing.T) {
	run := healthyOverload()
	if got := run.recovery(); got != 0 {
		t.Errorf("one refusal made a recovery of %v", got)
	}
	run.refuse(1, 7, 9, time.Millisecond)
	if got := run.recovery(); got < 1800*time.Millisecond || got > 2*time.Second {
		t.Errorf("two seconds of refusals made a recovery of %v", got)
	}
}
