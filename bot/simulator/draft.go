package simulator

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"
	"strconv"
)

// Message flags.
const (
	suppressEmbedsFlag = 1 << 2
	ephemeralFlag      = 1 << 6
	loadingFlag        = 1 << 7
	silentFlag         = 1 << 12
)

// leanBacklog is how many messages a lean simulator keeps before it drops those
// that cannot be clicked.
const leanBacklog = 2000

// draft is a new message or an edit as the bot sends it. A field that is
// missing or null leaves the message as it was.
type draft struct {
	Content         *string            `json:"content"`
	Embeds          []Embed            `json:"embeds"`
	Rows            []Row              `json:"components"`
	Attachments     []attachmentChoice `json:"attachments"`
	AllowedMentions *allowedMentions   `json:"allowed_mentions"`
	Flags           int                `json:"flags"`
}

// attachmentChoice describes an uploaded file, whose index is its id.
type attachmentChoice struct {
	ID          json.Number `json:"id"`
	Filename    string      `json:"filename"`
	Description string      `json:"description"`
}

// post fills a blank message and adds it to its channel.
func (s *Simulator) post(m *Message, d draft, files []upload) *refusal {
	if refused := s.fill(m, d, files); refused != nil {
		return refused
	}
	s.recordPings(m, d)
	s.add(m)
	return nil
}

func (s *Simulator) blankMessage(in *Interaction, flags int) *Message {
	m := &Message{
		ID: s.newID(), ChannelID: in.seat.Channel.ID, Invoker: in.seat.User.ID, Command: in.command,
		interaction: in.ID, installer: in.owners.User,
	}
	if flags&ephemeralFlag != 0 || in.mustBePrivate() {
		m.EphemeralFor = in.seat.User.ID
	}
	return m
}

func (s *Simulator) add(m *Message) {
	if channel := s.channels[m.ChannelID]; !m.Private() && !channel.locked {
		channel.archived = false
	}
	s.messages[m.ID] = m
	s.remember(m)
	if !s.config.Lean {
		return
	}
	if s.posted = append(s.posted, m.ID); len(s.posted) > leanBacklog {
		if old := s.current(s.posted[0]); len(old.Rows)+len(old.Reactions) == 0 {
			delete(s.messages, old.ID)
		}
		s.posted = s.posted[1:]
	}
}

func (s *Simulator) edit(m *Message, d draft, files []upload) *refusal {
	if s.channels[m.ChannelID].archived {
		return archivedThread()
	}
	edited := *m
	if refused := s.fill(&edited, d, files); refused != nil {
		return refused
	}
	if d.Flags&ephemeralFlag != 0 && !m.Private() {
		s.violate(Ephemerality, "an edit cannot make a public message private: %q", edited.Text())
	}
	edited.Loading, edited.picks = false, m.picksAfter(edited.Rows)
	edited.Edits++
	*m = edited
	s.remember(m)
	s.recordPings(m, d)
	return nil
}

func (s *Simulator) remember(m *Message) {
	if !s.config.Lean {
		s.history[m.ID] = append(s.history[m.ID], *m)
	}
}

// fill lays a draft over a message and checks the outcome.
func (s *Simulator) fill(m *Message, d draft, files []upload) *refusal {
	if d.Flags&^(suppressEmbedsFlag|ephemeralFlag|silentFlag) != 0 {
		return invalid("flags %d are not supported", d.Flags)
	}
	if refused := d.AllowedMentions.check(); refused != nil {
		return refused
	}
	if d.Content != nil {
		m.Content = *d.Content
	}
	if d.Embeds != nil {
		m.Embeds = d.Embeds
	}
	if d.Rows != nil {
		m.Rows = d.Rows
	}
	if refused := s.attach(m, d.Attachments, files); refused != nil {
		return refused
	}
	if refused := checkLimits(m); refused != nil {
		return refused
	}
	return s.checkEmojis(m)
}

func (s *Simulator) attach(m *Message, choices []attachmentChoice, files []upload) *refusal {
	attachments := slices.Clone(m.Attachments)
	if choices != nil {
		attachments = nil
	}
	files = slices.Clone(files)
	for _, choice := range choices {
		id := choice.ID.String()
		i := slices.IndexFunc(files, func(f upload) bool { return strconv.Itoa(f.index) == id })
		if i < 0 {
			return invalid("attachment %q is not uploaded, and keeping an old one is not simulated", id)
		}
		files[i].name, files[i].description = cmp.Or(choice.Filename, files[i].name), choice.Description
	}
	for _, file := range files {
		attachments = append(attachments, Attachment{
			ID: s.newID(), Filename: file.name, Description: file.description,
			ContentType: http.DetectContentType(file.data), Size: len(file.data), Data: file.data,
		})
	}
	m.Attachments = attachments
	return nil
}
