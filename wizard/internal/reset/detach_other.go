//go:build !linux

package reset

import "errors"

func detach(string, bool) error { return errors.ErrUnsupported }
