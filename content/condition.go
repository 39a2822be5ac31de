package content

import (
	"fmt"
	"sync"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/vm"
)

// Situation is what a condition can see.
type Situation struct {
	// Found reports an unresolved finding of that cause.
	Found func(cause string) bool `expr:"found"`
	// Leads reports an unresolved finding whose cause that flow confirms and fixes.
	Leads func(flow string) bool `expr:"leads"`
	// Value is an answer or a probe's fact, and Has reports that it is not empty.
	Value func(name string) string `expr:"value"`
	Has   func(name string) bool   `expr:"has"`
	// Failed: a failure remains. Blocked: the last probe could not do its job.
	Failed  bool `expr:"failed"`
	Blocked bool `expr:"blocked"`
	// Applied: the fix just left was carried out, wholly or in part.
	Applied bool `expr:"applied"`
	// Succeeded: it ran to its end, had nothing to do, or was done by hand. A probe should still verify that.
	Succeeded bool `expr:"succeeded"`
	// DryRun: plans are only shown. Unattended: nobody is there to ask.
	DryRun     bool `expr:"dryrun"`
	Unattended bool `expr:"unattended"`
}

// Condition is a compiled expr-lang expression over a Situation.
type Condition struct {
	program *vm.Program
	// The names it uses, for the loader to check.
	causes, flows, values []string
}

// compiled holds each Condition by its text. Most branches ask one of a few things, and compiling is slow.
var compiled sync.Map

// UnmarshalText compiles the expression.
func (c *Condition) UnmarshalText(text []byte) error {
	if same, known := compiled.Load(string(text)); known {
		*c = same.(Condition)
		return nil
	}
	program, err := expr.Compile(string(text), expr.Env(Situation{}), expr.AsBool(), expr.Optimize(false))
	if err != nil {
		return fmt.Errorf("condition: %w", err)
	}
	c.program = program
	root := program.Node()
	ast.Walk(&root, nameCollector{c})
	compiled.Store(string(text), *c)
	return nil
}

// Holds is true for an absent condition.
func (c *Condition) Holds(situation Situation) bool {
	if c == nil {
		return true
	}
	result, err := expr.Run(c.program, situation)
	return err == nil && result == true
}

type nameCollector struct{ condition *Condition }

func (n nameCollector) Visit(node *ast.Node) {
	call, isCall := (*node).(*ast.CallNode)
	if !isCall {
		return
	}
	// A computed name is recorded as its source, which no check will accept.
	name := call.Arguments[0].String()
	if literal, isLiteral := call.Arguments[0].(*ast.StringNode); isLiteral {
		name = literal.Value
	}
	switch call.Callee.String() {
	case "found":
		n.condition.causes = append(n.condition.causes, name)
	case "leads":
		n.condition.flows = append(n.condition.flows, name)
	default:
		n.condition.values = append(n.condition.values, name)
	}
}
