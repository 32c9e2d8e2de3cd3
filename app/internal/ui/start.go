package ui

import (
	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"tokenrate/app/internal/desk"
	"tokenrate/app/internal/result"
	"tokenrate/metrics"
)

// Run shows the calculator, and never returns.
func Run() {
	// The one page is wherever the site was put.
	app.RouteFunc(app.Window().URL().Path, func() app.Composer {
		c := &Calculator{desk: desk.New(), embedded: host().Get("embedded").Bool()}
		c.open(host().Call("fragment").String())
		c.evaluate()
		return c
	})
	app.RunWhenOnBrowser()
}

// OnMount implements app.Mounter.
func (c *Calculator) OnMount(ctx app.Context) {
	// go-app would route every link and every Back. The browser does that better.
	app.Window().Set("onclick", nil)
	app.Window().Set("onpopstate", nil)

	c.change(ctx, func() {
		typed := host().Get("typed")
		for i := range typed.Length() {
			c.input(ctx, typed.Index(i).Get("name").String(), typed.Index(i).Get("value").String())
		}
	})
	host().Call("ready", app.FuncOf(func(_ app.Value, args []app.Value) any {
		ctx.Emit(func() { c.change(ctx, func() { c.hear(args[0].String(), args[1]) }) })
		return nil
	}))
}

// Prerender is the calculator as the page first shows it. A pending one has no
// results: it stands in while the wasm loads, once the inputs are not the example's.
func Prerender(mode metrics.Mode, embedded, pending bool) app.UI {
	c := &Calculator{desk: desk.New(), embedded: embedded, pending: pending}
	c.desk.Open(result.Example(mode), 0)
	c.evaluate()
	return c
}
