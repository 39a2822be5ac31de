package fleet

import (
	"encoding/json"
	"io/fs"
	"time"

	"heeler/content"
	"heeler/content/cause"
	"heeler/probes"
	"heeler/wizard/internal/change"
)

// Requests and replies are a line of JSON each. An empty line is a heartbeat.
const (
	// Command is the hidden command of heeler that calls Serve.
	Command = "serve-node"
	// protocol changes whenever a request or a reply does.
	protocol = 2
	// Either end sends something each heartbeat, and gives up after a silence of deadLink. Nothing else limits the work.
	heartbeat = 2 * time.Second
	deadLink  = 15 * time.Second
)

type operation string

const (
	opHello operation = "hello"
	// opSudo has the rest of the session served as root.
	opSudo  operation = "sudo"
	opProbe operation = "probe"
	opCall  operation = "call"
	opPlan  operation = "plan"
	opApply operation = "apply"
	// opCancel has the id of the request to cancel.
	opCancel operation = "cancel"
	// opClear empties a place for files, opPut adds to a file there, and opSent says where that is. Only opSent is answered.
	opClear operation = "clear"
	opPut   operation = "put"
	opSent  operation = "sent"
)

// request has the fields that its operation needs.
type request struct {
	ID       int
	Op       operation
	Job      Job             `json:",omitzero"`
	Call     json.RawMessage `json:",omitempty"`
	Attempt  Attempt         `json:",omitzero"`
	Password string          `json:",omitempty"`
	Path     string          `json:",omitempty"`
	Mode     fs.FileMode     `json:",omitempty"`
	// Size bytes of the file follow the line.
	Size int64 `json:",omitempty"`
}

// reply is one of any number for a request, of which the last is Final.
type reply struct {
	ID       int
	Final    bool            `json:",omitempty"`
	Error    string          `json:",omitempty"`
	Hello    hello           `json:",omitzero"`
	Sudo     sudoAnswer      `json:",omitempty"`
	Call     json.RawMessage `json:",omitempty"`
	Path     string          `json:",omitempty"`
	Progress probes.Progress `json:",omitzero"`
	Doing    content.Message `json:",omitzero"`
	Record   *change.Record  `json:",omitempty"`

	Result probes.Result `json:",omitzero"`
	// These are the parts of a result that are not saved.
	Listings []probes.Listing `json:",omitempty"`
	Suspects []cause.ID       `json:",omitempty"`
	Command  string           `json:",omitempty"`

	Plan *change.Plan `json:",omitempty"`
	// SavesObjects stands for Plan.Backup.
	SavesObjects bool `json:",omitempty"`
}

type hello struct {
	Protocol int
	Version  string
	IsRoot   bool
	State    string
	Survey   content.Values
}

func resultReply(result probes.Result, progress probes.Progress) reply {
	return reply{Result: result, Progress: progress, Doing: result.Doing, Listings: result.Listings, Suspects: result.Suspects, Command: result.Command}
}

func (r reply) result() probes.Result {
	result := r.Result
	result.Doing, result.Listings, result.Suspects, result.Command = r.Doing, r.Listings, r.Suspects, r.Command
	return result
}
