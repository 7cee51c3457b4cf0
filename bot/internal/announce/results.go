package announce

import (
	"context"

	"twenty48/engine/match"
	"twenty48/engine/season"
	"twenty48/render"
)

func (v *run) postMorning(ctx context.Context) error {
	today, due := v.MorningToPost()
	if !due {
		return nil
	}
	morning, err := v.announcer.Play.MorningReport(ctx, v.ServerState, today)
	if err != nil {
		return err
	}
	yesterday, tiles := today-1, v.announcer.Tiles()
	return v.post(ctx, post{
		name: "day " + yesterday.String(), channel: v.Server.Results.Channel, marks: render.MorningMarks(v.Scope, today),
		message: v.printer().MorningPost(v.ServerState, &morning, tiles),
		illustrated: func() (*render.Message, error) {
			return v.printer().IllustratedMorningPost(v.ServerState, &morning, tiles)
		},
		record: func(s *season.Season, _ match.MessageID) {
			s.Posted.Day = yesterday
			clear(s.Records[:])
			for _, record := range morning.Records {
				s.Records[record.Size] = record.Score
			}
		},
	})
}

func (v *run) postWeek(ctx context.Context) error {
	monday, due := v.WeekToPost()
	if !due {
		return nil
	}
	week, err := v.announcer.Play.WeekReport(ctx, v.ServerState, monday)
	if err != nil {
		return err
	}
	if !v.roleSynced {
		week.Holders = nil
	}
	return v.post(ctx, post{
		name: "week " + monday.String(), channel: v.Server.Results.Channel,
		message: v.printer().WeekPost(v.ServerState, &week),
		record:  func(s *season.Season, _ match.MessageID) { s.Posted.Week = monday },
	})
}
