// Package chattest drives the chat page in headless Chromium, with real mouse
// and key events.
package chattest

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// patience bounds every step. It is long because only a failing test sees its end.
const patience = time.Minute

// Last selects the newest message.
const Last = "article:last-child"

// Browser is one tab. Its methods fail the test in place of returning errors.
type Browser struct {
	t   testing.TB
	ctx context.Context
}

// Launch starts the browser named by CHROMIUM, or one from PATH. Where there is
// none it skips the test, except in CI. So does -short. An uncaught exception fails
// the test.
func Launch(t testing.TB) *Browser {
	t.Helper()
	if testing.Short() {
		t.Skip("a browser takes seconds to start")
	}
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(findBrowser(t)), chromedp.DisableGPU, chromedp.WSURLReadTimeout(patience),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-proxy-server", true), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
	)
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stopAllocator)
	ctx, closeTab := chromedp.NewContext(allocator)
	if err := chromedp.Do(ctx); err != nil {
		closeTab()
		t.Fatalf("starting the browser: %v", err)
	}
	console, watched := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(watched)
		for message, err := range console {
			if err == nil && message.IsException() {
				t.Errorf("the page threw: %s", message)
			}
		}
	}()
	t.Cleanup(func() {
		closeTab()
		<-watched
	})
	return &Browser{t: t, ctx: ctx}
}

func findBrowser(t testing.TB) string {
	t.Helper()
	for _, name := range []string{os.Getenv("CHROMIUM"), "chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	const reason = "no browser: install Chromium, or set CHROMIUM to its path"
	if os.Getenv("CI") == "true" {
		t.Fatal(reason)
	}
	t.Skip(reason)
	return ""
}

func run[T any](b *Browser, what string, action chromedp.Action[T]) T {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		ctx, cancel := context.WithTimeout(b.ctx, patience)
		defer cancel()
		page, _ := chromedp.Run(ctx, chromedp.Evaluate[string](`document.body.innerText`))
		b.t.Fatalf("%s: %v\nThe page reads:\n%s", what, err, page)
	}
	return result
}

func call[P, R any](b *Browser, command cdp.Command[P, R], params P) {
	b.t.Helper()
	run(b, fmt.Sprintf("sending %T", params), func(ctx context.Context, tab *chromedp.Target) (R, error) {
		return cdp.Call(ctx, tab, command, params)
	})
}

// Open loads the page and waits until it offers commands.
func (b *Browser) Open(address string) {
	b.t.Helper()
	run(b, "opening the page", chromedp.Navigate(address))
	b.Await("#starter:not([hidden])", "")
}

// Resize sets the window's size and pixel density, in the dark or the light theme.
func (b *Browser) Resize(width, height int64, density float64, scheme string) {
	b.t.Helper()
	run(b, "resizing", chromedp.EmulateViewport(width, height, chromedp.EmulateScale(density)))
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
	call(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
}

// element is JavaScript for the first match of a selector that holds the text.
func element(selector, text string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%q)].find((node) => node.textContent.includes(%q))`, selector, text)
}

// AwaitTrue waits until a JavaScript expression holds.
func (b *Browser) AwaitTrue(expression string) {
	b.t.Helper()
	run(b, "waiting for "+expression, chromedp.Evaluate[bool](fmt.Sprintf(
		`new Promise((resolve) => { const check = () => (%s) ? resolve(true) : setTimeout(check, 15); check(); })`, expression),
		chromedp.EvalAwaitPromise))
}

// Await waits for an element that matches the selector and holds the text.
func (b *Browser) Await(selector, text string) {
	b.t.Helper()
	b.AwaitTrue(element(selector, text))
}

// AwaitGone waits until nothing matches the selector.
func (b *Browser) AwaitGone(selector string) {
	b.t.Helper()
	b.AwaitTrue("!" + element(selector, ""))
}

// Eval gives the value of a JavaScript expression, as text.
func (b *Browser) Eval(expression string) string {
	b.t.Helper()
	return run(b, expression, chromedp.Evaluate[string]("String("+expression+")"))
}

// RightClick is [Browser.Click] with the other button.
func (b *Browser) RightClick(selector, text string) {
	b.t.Helper()
	b.Click(selector, text, chromedp.ButtonRight)
}

// Click waits for an element as [Browser.Await] does, and clicks its middle. It first unfolds the
// sidebar, if the element is in it and the window is narrow.
func (b *Browser) Click(selector, text string, options ...chromedp.MouseOption) {
	b.t.Helper()
	b.Await(selector, text)
	if b.Eval(element(selector, text)+`.closest("#sidebar")?.checkVisibility()`) == "false" {
		b.Click("#unfold", "")
	}
	at := run(b, "finding "+selector, chromedp.Evaluate[[2]float64](`((node) => {
		node.scrollIntoView({ block: "nearest" });
		const box = node.getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2];
	})(`+element(selector, text)+`)`))
	run(b, "clicking "+selector, chromedp.MouseClickXY(at[0], at[1], options...))
}

// Keys types on the keyboard. Package kb of chromedp names the special keys.
func (b *Browser) Keys(keys string) {
	b.t.Helper()
	for _, key := range keys {
		// A keyboard's character comes with its keydown, which can cancel it.
		// chromedp.KeyEvent sends it apart, so a cancelled Enter would still submit.
		events := kb.Encode(key)
		down, up := *events[0], *events[len(events)-1]
		down.Text = events[1].Text
		call(b, input.DispatchKeyEvent, down)
		call(b, input.DispatchKeyEvent, up)
	}
}

// Command types a slash command, sends it, and waits for a new message.
func (b *Browser) Command(typed string) {
	b.t.Helper()
	newest := element(Last, "") + "?.dataset.key"
	before := b.Eval(newest)
	b.Keys(typed + kb.Enter)
	b.AwaitTrue(fmt.Sprintf("String(%s) !== %q", newest, before))
}

// Become switches to another member.
func (b *Browser) Become(name string) {
	b.t.Helper()
	b.Click("#members button", name)
	b.Await(`#members [aria-current="true"]`, name)
}

// Visit switches to another channel.
func (b *Browser) Visit(name string) {
	b.t.Helper()
	b.Click("#places button", name)
	b.Await(`#places [aria-current="true"]`, name)
}

// NextDay moves the demo's clock on 24 hours.
func (b *Browser) NextDay() {
	b.t.Helper()
	b.advance("#next-day")
}

// NextHour moves the demo's clock on one hour.
func (b *Browser) NextHour() {
	b.t.Helper()
	b.advance("#next-hour")
}

func (b *Browser) advance(button string) {
	b.t.Helper()
	const today = `document.getElementById("today").textContent`
	before := b.Eval(today)
	b.Click(button, "")
	b.AwaitTrue(fmt.Sprintf("%s !== %q", today, before))
}

// SetLocale picks the member's language, such as "pt-BR".
func (b *Browser) SetLocale(locale string) {
	b.t.Helper()
	b.pick("locale", locale)
}

// SetServerLocale picks the language of the server in view.
func (b *Browser) SetServerLocale(locale string) {
	b.t.Helper()
	b.pick("server-locale", locale)
}

// pick stands in for the browser's own list, which is outside the page.
func (b *Browser) pick(id, value string) {
	b.t.Helper()
	b.Eval(fmt.Sprintf(`Object.assign(document.getElementById(%q), { value: %q }).dispatchEvent(new Event("change", { bubbles: true }))`, id, value))
	b.Await(fmt.Sprintf("#%s [value=%q][selected]", id, value), "")
}

// Screenshot saves the window as a PNG, once its pictures have loaded.
func (b *Browser) Screenshot(path string) {
	b.t.Helper()
	b.AwaitTrue(`[...document.images].every((image) => image.complete)`)
	if err := os.WriteFile(path, run(b, "taking a picture", chromedp.CaptureScreenshot()), 0o644); err != nil {
		b.t.Fatal(err)
	}
}
