package netfilter

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"heeler/probes/command"
	"heeler/probes/machine"
)

// InKernel lists the filters in force, with the programs that this machine has. Without any, nobody has set rules.
func InKernel(ctx context.Context, m machine.Machine) ([]Filter, error) {
	// Each of the two kinds of iptables sees only its own rules.
	programs := slices.DeleteFunc([]string{"iptables-legacy", "iptables-nft"}, func(name string) bool { return lacks(m, name+"-save") })
	if len(programs) == 0 && !lacks(m, "iptables-save") {
		programs = []string{"iptables"}
	}
	var filters []Filter
	for _, program := range programs {
		saved, err := output(ctx, m, program+"-save")
		if err != nil {
			return filters, err
		}
		filters = append(filters, ParseIptables(program, string(saved))...)
	}
	if lacks(m, "nft") {
		return filters, nil
	}
	native, err := nftFilters(ctx, m, filters)
	return append(filters, native...), err
}

// nftFilters leaves out the tables that iptables has shown, which can be large, and the cluster's own.
func nftFilters(ctx context.Context, m machine.Machine, shown []Filter) (filters []Filter, err error) {
	done := []string{"ip kube-proxy", "ip calico"}
	for _, filter := range shown {
		if filter.Program != "iptables-legacy" {
			done = append(done, "ip "+filter.Table)
		}
	}
	var chains listing
	data, err := output(ctx, m, "nft", "--json", "list", "chains")
	if err == nil {
		err = json.Unmarshal(data, &chains)
	}
	if err != nil {
		return nil, err
	}
	for _, item := range chains.Nftables {
		c := item.Chain
		if !c.filtersInput() || slices.Contains(done, c.Family+" "+c.Table) {
			continue
		}
		done = append(done, c.Family+" "+c.Table)
		var more []Filter
		if data, err = output(ctx, m, "nft", "--json", "list", "table", c.Family, c.Table); err == nil {
			more, err = ParseNftables(data)
		}
		if err != nil {
			return filters, err
		}
		filters = append(filters, more...)
	}
	return filters, nil
}

// sbin is not on the PATH of every SSH session.
var sbin = []string{"/usr/sbin", "/sbin"}

func lacks(m machine.Machine, program string) bool {
	_, err := m.LookPath(program, sbin...)
	return errors.Is(err, command.ErrNotFound)
}

func output(ctx context.Context, m machine.Machine, program string, arguments ...string) ([]byte, error) {
	if !m.IsRoot() {
		return nil, fs.ErrPermission
	}
	path, err := m.LookPath(program, sbin...)
	if err != nil {
		return nil, err
	}
	data, err := m.Output(ctx, path, arguments...)
	if err != nil {
		err = fmt.Errorf("%s %s: %w", program, strings.Join(arguments, " "), err)
	}
	return data, err
}
