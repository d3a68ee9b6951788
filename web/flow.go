package web

import (
	"fmt"
	"slices"
	"time"

	"pitwall/runs"
)

const (
	// FlowSpan is the most time that the Overview's charts show.
	FlowSpan = 10 * time.Minute
	// FlowStep is the finest step in them.
	FlowStep = 3 * time.Second

	flowColumns = 40
	// rateSpan is the time over which a rate is averaged. Tokens are counted when a request ends, so they come in bursts.
	rateSpan = 30 * time.Second
)

// Flow is the recent use of tokens and money, by the team and by each run.
type Flow struct {
	tokens, spend chart
	span          time.Duration
	total         runs.Usage
	rate          float64
	runs          map[int64]runFlow
}

type runFlow struct {
	spark []layer
	rate  float64
}

// NewFlow charts the pulses of the last FlowSpan. It looks closer while all of them are recent.
func NewFlow(pulses []runs.Pulse, spentToday float64, now time.Time) Flow {
	step := FlowStep
	if len(pulses) > 0 && now.Sub(pulses[0].At) > flowColumns*step {
		step = FlowSpan / flowColumns
	}
	f := Flow{span: flowColumns * step, runs: map[int64]runFlow{}}
	start := now.Truncate(step).Add(step - f.span)
	year, month, day := now.Date()
	midnight := time.Date(year, month, day, 0, 0, 0, 0, now.Location())
	columns, costs := make([]runs.Usage, flowColumns), make([]float64, flowColumns)
	byRun, rates := map[int64][]float64{}, map[int64]float64{}
	for _, p := range pulses {
		if p.At.Before(start) {
			continue
		}
		i := min(int(p.At.Sub(start)/step), flowColumns-1)
		columns[i], f.total = columns[i].Plus(p.Usage), f.total.Plus(p.Usage)
		if !p.At.Before(midnight) {
			costs[i] += p.Cost
		}
		if byRun[p.Run] == nil {
			byRun[p.Run] = make([]float64, flowColumns)
		}
		byRun[p.Run][i] += float64(p.Tokens())
		if now.Sub(p.At) <= rateSpan {
			rates[p.Run] += float64(p.Tokens()) / rateSpan.Seconds()
		}
	}
	for run, values := range byRun {
		// A young run's line begins just before its first request.
		first := slices.IndexFunc(values, func(tokens float64) bool { return tokens > 0 })
		f.runs[run] = runFlow{sparkline(values[max(0, min(first-1, flowColumns-6)):]), rates[run]}
		f.rate += rates[run]
	}

	axis := []string{fmt.Sprintf("%.0f min ago", f.span.Minutes()), fmt.Sprintf("%.0f min", f.span.Minutes()/2), "now"}
	f.tokens = tokenChart(fmt.Sprintf("Tokens a second over the last %.0f minutes: %s in all", f.span.Minutes(), f.total.Flow()), columns, step.Seconds())
	top := ceiling(spentToday, .1)
	f.spend = chart{label: "Today's spend, now " + runs.Dollars(spentToday), y: dollarAxis(top), x: axis, tips: make([]string, flowColumns)}
	f.tokens.x, f.tokens.tips = axis, make([]string, flowColumns)
	spent, soFar := make([]float64, flowColumns), spentToday
	for i := flowColumns - 1; i >= 0; i-- {
		at := start.Add(time.Duration(i) * step).Format(time.TimeOnly)
		spent[i], soFar = soFar, max(0, soFar-costs[i])
		f.spend.tips[i] = at + "\n" + runs.Dollars(spent[i])
		f.tokens.tips[i] = fmt.Sprintf("%s · %s tokens/s\n%s", at, perSecond(float64(columns[i].Tokens())/step.Seconds()), columns[i].Flow())
	}
	f.spend.layers = trace(spent, top)
	return f
}

func perSecond(rate float64) string { return runs.ShortTokens(int64(rate + .5)) }

// requestChart shows a run's last model requests.
func requestChart(charges []runs.Charge) chart {
	columns := make([]runs.Usage, max(len(charges), 12))
	tips := make([]string, len(columns))
	for i, charge := range charges {
		columns[i], tips[i] = charge.Usage, runs.Dollars(charge.Usage.Cost)+"\n"+charge.Usage.Flow()
	}
	c := tokenChart("Tokens in each of the last "+runs.Count(len(charges), "request"), columns, 1)
	c.tips, c.x = tips, []string{"tokens in each request"}
	return c
}

// dayChart shows the spend of each day.
func dayChart(days []runs.Spend) chart {
	values, most := make([]float64, len(days)), 0.0
	c := chart{label: "Spend in dollars on each of the last " + runs.Count(len(days), "day")}
	for i, day := range days {
		values[i], most = day.Cost, max(most, day.Cost)
		c.tips = append(c.tips, fmt.Sprintf("%s\n%s · %s", date(day.Name), runs.Dollars(day.Cost), runs.Count(int(day.Requests), "request")))
	}
	top := ceiling(most, .1)
	c.y, c.layers = dollarAxis(top), []layer{{"money", bars(values, make([]float64, len(days)), top)}}
	c.x = []string{date(days[0].Name), date(days[len(days)/2].Name), "today"}
	return c
}

func date(day string) string {
	at, _ := time.Parse(time.DateOnly, day)
	return at.Format("Jan 2")
}
