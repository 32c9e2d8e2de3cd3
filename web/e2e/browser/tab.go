//go:build e2e

package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// patience is how long a condition may take. Only a failing test waits it out.
const patience = 30 * time.Second

// A Tab is a page in a profile of its own, or a frame within one. An uncaught
// exception, console output or a breach of the Content-Security-Policy fails its test.
type Tab struct {
	t   testing.TB
	ctx context.Context
	log *record
	// frame is the id of the frame that scripts run in, or empty for the page.
	frame cdp.FrameID
}

type record struct {
	sync.Mutex
	requests, faults []string
	contexts         map[cdp.FrameID]runtime.ExecutionContextID
}

// NewTab opens a blank tab the size of a laptop's window.
func NewTab(t testing.TB) *Tab { return newTab(running, t, chromedp.WithNewBrowserContext()) }

// Sibling opens another tab in the same profile.
func (tab *Tab) Sibling() *Tab { return newTab(tab.ctx, tab.t) }

func newTab(parent context.Context, t testing.TB, options ...chromedp.ContextOption) *Tab {
	ctx, cancel := chromedp.NewContext(parent, options...)
	tab := &Tab{t: t, ctx: ctx, log: &record{contexts: map[cdp.FrameID]runtime.ExecutionContextID{}}}
	t.Cleanup(func() {
		for _, fault := range tab.TakeFaults() {
			t.Error("in the page:", fault)
		}
		cancel()
	})
	tab.check(chromedp.Listen(ctx, tab.log.hear))
	Call(tab, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	tab.ShowScrollbars(false)
	tab.Resize(1280, 720)
	return tab
}

// ShowScrollbars gives the pages that are opened next the classic scrollbars, which take up room.
func (tab *Tab) ShowScrollbars(areShown bool) {
	Call(tab, emulation.SetScrollbarsHidden, emulation.SetScrollbarsHiddenParams{Hidden: !areShown})
}

func (r *record) hear(event any) {
	r.Lock()
	defer r.Unlock()
	switch event := event.(type) {
	case *network.EventRequestWillBeSent:
		if !strings.HasPrefix(event.Request.URL, "data:") {
			r.requests = append(r.requests, event.Request.Method+" "+event.Request.URL)
		}
	case *runtime.EventExceptionThrown:
		r.faults = append(r.faults, event.ExceptionDetails.Text+" "+describe(event.ExceptionDetails))
	case *runtime.EventConsoleAPICalled: // The Go program prints only when it panics.
		for _, argument := range event.Args {
			r.faults = append(r.faults, "console: "+string(argument.Value)+argument.Description)
		}
	case *log.EventEntryAdded:
		if strings.Contains(event.Entry.Text, "Content Security Policy") {
			r.faults = append(r.faults, event.Entry.Text)
		}
	case *runtime.EventExecutionContextCreated:
		var about struct {
			IsDefault bool
			FrameID   cdp.FrameID
		}
		if json.Unmarshal(event.Context.AuxData, &about) == nil && about.IsDefault {
			r.contexts[about.FrameID] = event.Context.ID
		}
	}
}

func describe(details *runtime.ExceptionDetails) string {
	if details.Exception == nil {
		return ""
	}
	return details.Exception.Description
}

// Requests lists the method and address of every request so far.
func (tab *Tab) Requests() []string {
	tab.log.Lock()
	defer tab.log.Unlock()
	return slices.Clone(tab.log.requests)
}

// TakeFaults gives the exceptions so far, which then do not fail the test.
func (tab *Tab) TakeFaults() (faults []string) {
	tab.log.Lock()
	defer tab.log.Unlock()
	faults, tab.log.faults = tab.log.faults, nil
	return faults
}

func (tab *Tab) check(err error) {
	tab.t.Helper()
	if err != nil {
		tab.t.Fatal(err)
	}
}

// Call sends a DevTools command.
func Call[P, R any](tab *Tab, command cdp.Command[P, R], params P) R {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, 5*patience)
	defer cancel()
	result, err := chromedp.Call(ctx, command, params)
	tab.check(err)
	return result
}

// Do runs chromedp's actions.
func (tab *Tab) Do(actions ...chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	tab.check(chromedp.Do(ctx, actions...))
}

// Visit loads an address afresh, without waiting for the calculator.
func (tab *Tab) Visit(address string) {
	tab.t.Helper()
	tab.Do(chromedp.Navigate("about:blank"), chromedp.Navigate(address))
}

// Frame gives the frame of an <iframe> or a <token-rate>, once there is one.
// The browser's own list of frames is in the order in which they happened to load.
func (tab *Tab) Frame(selector string) *Tab {
	tab.t.Helper()
	finder := withArguments(`[document.querySelector(%s)].map((it) => it?.shadowRoot?.querySelector("iframe") ?? it)[0]`, []any{selector})
	tab.Wait(finder + "?.contentWindow")
	element := Call(tab, runtime.Evaluate, runtime.EvaluateParams{Expression: finder}).Result
	frame := *tab
	frame.frame = Call(tab, dom.DescribeNode, dom.DescribeNodeParams{ObjectID: element.ObjectID}).Node.FrameID
	return &frame
}

// Until polls a condition.
func (tab *Tab) Until(what string, holds func() bool) {
	tab.t.Helper()
	ticker := time.NewTicker(15 * time.Millisecond)
	defer ticker.Stop()
	for deadline := time.Now().Add(patience); !holds(); <-ticker.C {
		if time.Now().After(deadline) {
			tab.t.Fatal("gave up waiting for", what)
		}
	}
}

// Wait polls a script until it gives something truthy. It outlasts navigations.
func (tab *Tab) Wait(script string, args ...any) {
	tab.t.Helper()
	script = withArguments(script, args)
	tab.Until(script, func() bool {
		var holds bool
		return tab.evaluate("(async () => !!await ("+script+"))()", &holds) == nil && holds
	})
}

// Eval gives a script's value, or its promise's. Each %s is an argument as JSON.
func Eval[T any](tab *Tab, script string, args ...any) (value T) {
	tab.t.Helper()
	tab.check(tab.evaluate(withArguments(script, args), &value))
	return value
}

// Run runs a script for its effect.
func (tab *Tab) Run(script string, args ...any) {
	tab.t.Helper()
	Eval[any](tab, "(async () => {"+script+"})()", args...)
}

func withArguments(script string, args []any) string {
	for _, arg := range args {
		encoded, _ := json.Marshal(arg)
		script = strings.Replace(script, "%s", strings.ReplaceAll(string(encoded), "%", `\u0025`), 1)
	}
	return script
}

func (tab *Tab) evaluate(script string, value any) error {
	params := runtime.EvaluateParams{Expression: script, AwaitPromise: new(true), ReturnByValue: new(true), UserGesture: new(true)}
	if tab.frame != "" {
		tab.log.Lock()
		params.ContextID = tab.log.contexts[tab.frame]
		tab.log.Unlock()
		if params.ContextID == 0 {
			return fmt.Errorf("frame %s has no script context yet", tab.frame)
		}
	}
	ctx, cancel := context.WithTimeout(tab.ctx, 5*patience)
	defer cancel()
	reply, err := chromedp.Call(ctx, runtime.Evaluate, params)
	switch {
	case err != nil:
		return err
	case reply.ExceptionDetails != nil:
		return fmt.Errorf("%.200s: %s", script, describe(reply.ExceptionDetails))
	case len(reply.Result.Value) == 0:
		return nil
	}
	return json.Unmarshal(reply.Result.Value, value)
}
