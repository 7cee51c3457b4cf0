package simulator

import (
	"testing"

	"twenty48/engine/expect"
)

func TestAutocomplete(t *testing.T) {
	r := newRig(t, Config{})
	in := must(r.ada.Suggest("/2048 move quiet:true zone:New Y"))
	expect.Contains(t, string(in.payload), `"type":4,"token"`, `"value":true},{"type":3,"name":"zone","value":"New Y","focused":true}`)
	r.answer(in, AutocompleteResult, `{"choices":[{"name":"New York","value":"America/New_York"}]}`).is(204, 0)
	expect.Equal(t, "suggestion", must(in.Suggestions(r.ctx))[0].Name, "New York")
	_, err := r.ada.Suggest("/2048 move zone:Paris moves:l")
	refusedWith(t, err, "autocomplete")
	r.broke()

	in = must(r.ada.Suggest("/2048 move zone:"))
	r.answer(in, DeferredReply, `{}`).is(400, 50035)
	r.answer(r.command(), AutocompleteResult, `{"choices":[]}`).is(400, 50035)
	for _, data := range []string{`{}`, `{"choices":[{"name":"n","value":1}]}`, `{"choices":[` + list(26, `{"name":"n","value":"#"}`) + `]}`} {
		r.answer(in, AutocompleteResult, data).is(400, 50035)
	}
	r.answer(in, AutocompleteResult, `{"choices":[]}`).is(204, 0)
	r.call("POST", r.webhook(in), `{"content":"more"}`).is(404, 10015)
	r.broke(WrongCallback, WrongCallback, InvalidRequest, InvalidRequest, InvalidRequest, WrongCallback)
}
