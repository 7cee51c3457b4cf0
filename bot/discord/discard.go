package discord

// Discard gives up a responder that is not to answer, because another one has the same delivery.
func (r *Responder) Discard() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.autoDefer.Stop()
}
