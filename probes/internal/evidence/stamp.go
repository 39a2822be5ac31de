package evidence

import (
	"bytes"
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// stamp is a line's time as the line gives it. Many have no year or zone, so at serves only to compare.
type stamp struct {
	text string
	at   time.Time
	// layout is the same for two stamps that can be subtracted.
	layout string
}

var timeForms = []struct {
	pattern *regexp.Regexp
	layout  string
}{
	{regexp.MustCompile(`(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(?:\.\d+)?(?:Z|[+-]\d\d:?\d\d)?`), "2006-01-02T15:04:05"},
	{regexp.MustCompile(`(\d{4}-\d\d-\d\d \d\d:\d\d:\d\d)`), time.DateTime},
	{regexp.MustCompile(`(\d{4}/\d\d/\d\d \d\d:\d\d:\d\d)`), "2006/01/02 15:04:05"},
	{regexp.MustCompile(`\b([A-Z][a-z]{2} [ \d]\d \d\d:\d\d:\d\d)`), time.Stamp},
	{regexp.MustCompile(`(\d{1,2}[月월] +\d{1,2} \d\d:\d\d:\d\d)`), "1月 2 15:04:05"},
	{regexp.MustCompile(`\b[IWEF](\d{4} \d\d:\d\d:\d\d)`), "0102 15:04:05"},
	{regexp.MustCompile(`(\d{1,2}/\d{1,2}/\d{4} \d{1,2}:\d\d:\d\d [AP]M)`), "1/2/2006 3:04:05 PM"},
}

var (
	// journalTime is how "journalctl -o json" gives it.
	journalTime = regexp.MustCompile(`"__REALTIME_TIMESTAMP" ?: ?"(\d+)"`)
	// dockerTime ends each line of Docker's log files.
	dockerTime = regexp.MustCompile(`"time":"[^"]+"\}\s*$`)
)

// stampOf takes the first time near the line's start; a later one is part of the message.
func stampOf(line []byte) stamp {
	if match := journalTime.FindSubmatch(line); match != nil {
		micros, _ := strconv.ParseInt(string(match[1]), 10, 64)
		at := time.UnixMicro(micros).UTC()
		return stamp{at.Format(time.RFC3339), at, time.RFC3339}
	}
	const reach = 100
	head := string(line[:min(len(line), reach)]) + " " + string(dockerTime.Find(line))
	var found stamp
	earliest := len(head)
	for _, form := range timeForms {
		if match := form.pattern.FindStringSubmatchIndex(head); match != nil && match[0] < earliest {
			at, _ := time.Parse(form.layout, strings.Replace(head[match[2]:match[3]], "월", "月", 1))
			found, earliest = stamp{head[match[2]:match[1]], at, form.layout}, match[0]
		}
	}
	return found
}

func earlier(a, b stamp) stamp {
	if a.text == "" || b.text != "" && b.at.Year() == a.at.Year() && b.at.Before(a.at) || b.at.Year() > 1 && a.at.Year() > b.at.Year() {
		return b
	}
	return a
}

func later(a, b stamp) stamp {
	if a.text == "" || b.text != "" && b.at.After(a.at) {
		return b
	}
	return a
}

// lastStamp is the time at which a log ends, if one of its last lines gives it.
func lastStamp(log []byte) stamp {
	const linesTried = 20
	for range linesTried {
		start := bytes.LastIndexByte(log, '\n')
		if found := stampOf(log[start+1:]); found.text != "" || start < 0 {
			return found
		}
		log = log[:start]
	}
	return stamp{}
}

// lineTime is the journal's, containerd's or a pod's full time, or the kubelet's local one without a year.
var lineTime = regexp.MustCompile(`^(?:time=")?(\d{4}-\d\d-\d\dT[\d:.]+)(?:Z|([+-]\d\d):?(\d\d))|^[IWEF](\d{4} [\d:.]{8,})`)

// TimeOf is when a line of this machine's logs was written, or zero. One without a year is no later than the day after near.
func TimeOf(line []byte, near time.Time) time.Time {
	match := lineTime.FindSubmatch(line)
	if match == nil {
		return time.Time{}
	}
	zone := cmp.Or(string(match[2])+string(match[3]), "Z")
	if at, err := time.Parse("2006-01-02T15:04:05Z0700", string(match[1])+zone); err == nil {
		return at
	}
	at, err := time.ParseInLocation("0102 15:04:05", string(match[4]), time.Local)
	if err != nil {
		return time.Time{}
	}
	latest := near.AddDate(0, 0, 1)
	if at = at.AddDate(latest.Year(), 0, 0); at.After(latest) {
		return at.AddDate(-1, 0, 0)
	}
	return at
}
