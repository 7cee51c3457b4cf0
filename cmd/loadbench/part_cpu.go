package main

import "context"

// steadyRate is the clicks a second at which costs and latencies are compared.
const steadyRate = 1000

func (b *bench) againstBaseline(ctx context.Context) error {
	b.heading("cpu: the bot and the baseline in turns, at %d clicks a second", steadyRate)
	var loads [2]load
	for i, p := range []program{theBot, theBaseline} {
		bed, err := b.start(ctx, p, setup{part: "cpu"})
		if err != nil {
			return err
		}
		defer bed.close()
		players, err := bed.addRegulars(ctx, b.scaled(crowdSize))
		if err != nil {
			return err
		}
		loads[i] = load{bed, players, steadyRate, playOn}
	}
	tallies, err := alternate(ctx, loads, b.scaled(20_000))
	if err != nil {
		return err
	}
	peak, err := loads[0].bed.peakMegabytes()
	if err != nil {
		return err
	}
	baselinePeak, err := loads[1].bed.peakMegabytes()
	if err != nil {
		return err
	}
	bot, baseline := &tallies[0], &tallies[1]
	b.describe("bot", "move", bot)
	b.describe("baseline", "move", baseline)
	b.note("the baseline's peak resident memory is %.1f MB", baselinePeak)
	b.atMost("CPU per move, over the baseline's", times, bot.costOver(baseline), 1.1)
	b.atMost("p99 from click to callback", millis, bot.p99(), 25)
	b.atMost("peak resident memory", megabytes, peak, memoryTarget)
	b.noFailures(bot, baseline)
	return nil
}
