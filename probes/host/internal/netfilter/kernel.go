package netfilter

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// InKernel lists the filters in force, with the programs that this machine has. Without any, nobody has set rules.
func InKernel(ctx context.Context) ([]Filter, error) {
	// Each of the two kinds of iptables sees only its own rules.
	programs := slices.DeleteFunc([]string{"iptables-legacy", "iptables-nft"}, func(name string) bool { return find(name+"-save") == "" })
	if len(programs) == 0 && find("iptables-save") != "" {
		programs = []string{"iptables"}
	}
	var filters []Filter
	for _, program := range programs {
		saved, err := output(ctx, program+"-save")
		if err != nil {
			return filters, err
		}
		filters = append(filters, ParseIptables(program, string(saved))...)
	}
	if find("nft") == "" {
		return filters, nil
	}
	native, err := nftFilters(ctx, filters)
	return append(filters, native...), err
}

// nftFilters leaves out the tables that iptables has shown, which can be large, and the cluster's own.
func nftFilters(ctx context.Context, shown []Filter) (filters []Filter, err error) {
	done := []string{"ip kube-proxy", "ip calico"}
	for _, filter := range shown {
		if filter.Program != "iptables-legacy" {
			done = append(done, "ip "+filter.Table)
		}
	}
	var chains listing
	data, err := output(ctx, "nft", "--json", "list", "chains")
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
		if data, err = output(ctx, "nft", "--json", "list", "table", c.Family, c.Table); err == nil {
			more, err = ParseNftables(data)
		}
		if err != nil {
			return filters, err
		}
		filters = append(filters, more...)
	}
	return filters, nil
}

// find looks in sbin too, which is not on the PATH of every SSH session.
func find(program string) string {
	for _, name := range []string{program, "/usr/sbin/" + program, "/sbin/" + program} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

func output(ctx context.Context, program string, arguments ...string) ([]byte, error) {
	if os.Geteuid() != 0 {
		return nil, fs.ErrPermission
	}
	data, err := exec.CommandContext(ctx, find(program), arguments...).Output()
	if err != nil {
		err = fmt.Errorf("%s %s: %w", program, strings.Join(arguments, " "), err)
	}
	return data, err
}
