package announce

import (
	"context"

	"twenty48/engine/match"
	"twenty48/engine/season"
	"twenty48/render"
)

func (r *run) postMorning(ctx context.Context) error {
	today, due := r.MorningToPost()
	if !due {
		return nil
	}
	morning, err := r.announcer.Play.MorningReport(ctx, r.ServerState, today)
	if err != nil {
		return err
	}
	yesterday, tiles := today-1, r.announcer.Tiles()
	return r.post(ctx, post{
		name: "day " + yesterday.String(), channel: r.Server.Results.Channel, marks: render.MorningMarks(r.Scope, today),
		message: r.printer().MorningPost(r.ServerState, &morning, tiles),
		illustrated: func() (*render.Message, error) {
			return r.printer().IllustratedMorningPost(r.ServerState, &morning, tiles)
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

func (r *run) postWeek(ctx context.Context) error {
	monday, due := r.WeekToPost()
	if !due {
		return nil
	}
	week, err := r.announcer.Play.WeekReport(ctx, r.ServerState, monday)
	if err != nil {
		return err
	}
	if !r.roleSynced {
		week.Holders = nil
	}
	return r.post(ctx, post{
		name: "week " + monday.String(), channel: r.Server.Results.Channel,
		message: r.printer().WeekPost(r.ServerState, &week),
		record:  func(s *season.Season, _ match.MessageID) { s.Posted.Week = monday },
	})
}
