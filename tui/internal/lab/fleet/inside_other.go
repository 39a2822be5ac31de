//go:build !linux

package fleet

// Inside needs Linux, as Available says.
func (m *Machine) Inside(func()) { m.t.Skip(Available()) }
