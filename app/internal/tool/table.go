package tool

// Table is anyone's own file of requests or runs.
var Table = Tool{
	Source: "table", Name: "your table", Methods: []Method{{elapsed, span, nil}},
	Unknown: []Gap{
		{elapsed, "The table has no start times, and latencies overlap. Type the wall time, or add a start column."},
		{ttft, "Add a ttft column, timed with streaming on."},
	},
}
