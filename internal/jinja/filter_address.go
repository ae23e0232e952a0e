package jinja

import (
	"math/big"
	"net"
	"net/netip"
	"strconv"
	"strings"
)

func addressFilters() builtins {
	return builtins{
		"ipaddr": ipaddr, "ipv4": ipaddr, "ipv6": ipaddr,
		"nthhost": func(c *call) *Value {
			return c.inNetwork(func(p netip.Prefix) *Value { return nth(p, whole(c.required(0, "query")), "") })
		},
		"ipmath": func(c *call) *Value {
			return c.inNetwork(func(p netip.Prefix) *Value {
				return addressText(offset(p.Addr(), big.NewInt(whole(c.required(0, "amount")))))
			})
		},
	}
}

// inNetwork answers a question about the input, or gives false if it is no address.
func (c *call) inNetwork(answer func(netip.Prefix) *Value) *Value {
	if c.in.isNumber() || c.in.Text != "" && strings.Trim(c.in.Text, "0123456789/") == "" {
		c.unsupported() // Python's netaddr takes a number for an address.
	}
	prefix, ok := parseNetwork(c.in.Text)
	if !ok || c.name == "ipv4" && !prefix.Addr().Is4() || c.name == "ipv6" && !prefix.Addr().Is6() {
		c.rest(0)
		return newBool(false)
	}
	return answer(prefix)
}

// parseNetwork reads an address, with or without a prefix length or a netmask.
func parseNetwork(text string) (prefix netip.Prefix, ok bool) {
	host, length, hasLength := strings.Cut(text, "/")
	address, err := netip.ParseAddr(host)
	if mask, err := netip.ParseAddr(length); err == nil {
		if ones, bits := net.IPMask(mask.AsSlice()).Size(); bits > 0 {
			length = strconv.Itoa(ones)
		}
	}
	if !hasLength {
		return netip.PrefixFrom(address, address.BitLen()), err == nil
	}
	prefix, err = netip.ParsePrefix(host + "/" + length)
	return prefix, err == nil
}

func ipaddr(c *call) *Value {
	query := c.text(0, "query", "")
	if !c.in.isSequence() {
		return c.inNetwork(func(p netip.Prefix) *Value { return c.askAddress(p, query) })
	}
	c.enter()
	defer c.leave()
	answers := newList(nil)
	for _, item := range c.items(c.in) {
		if answer := c.filter(c.name, item, c.args); truth(answer) {
			answers.Items = append(answers.Items, answer)
		}
	}
	return answers
}

func (c *call) askAddress(p netip.Prefix, query string) *Value {
	address, hostBits := p.Addr(), p.Addr().BitLen()-p.Bits()
	isNetwork := hostBits > 0 && address == p.Masked().Addr()
	if n, err := strconv.ParseInt(query, 10, 64); err == nil {
		if hostBits == 0 {
			return c.in
		}
		return nth(p, n, "/"+strconv.Itoa(p.Bits()))
	}
	if outer, ok := parseNetwork(query); ok {
		return only(outer.Contains(address) && outer.Bits() <= p.Bits(), c.in)
	}
	switch query {
	case "":
		return c.in
	case "address", "ip":
		return only(!isNetwork || hostBits == 1, addressText(address))
	case "host", "address/prefix":
		return only(!isNetwork, NewString(p.String()))
	case "net":
		return only(isNetwork, NewString(p.String()))
	case "subnet", "network/prefix":
		return NewString(p.Masked().String())
	case "network":
		return nth(p, 0, "")
	case "broadcast":
		return only(hostBits > 1, nth(p, -1, ""))
	case "netmask":
		return NewString(net.IP(net.CIDRMask(p.Bits(), address.BitLen())).String())
	case "prefix":
		return newInt(p.Bits())
	case "size":
		return arithmetic("**", newInt(2), newInt(hostBits))
	case "version":
		return newInt(4 + 2*(address.BitLen()/128))
	case "bool":
		return newBool(true)
	}
	c.unsupported()
	return nil
}

func only(applies bool, v *Value) *Value {
	if !applies {
		return none()
	}
	return v
}

// nth returns an address of a network, counted from its end if n is negative.
func nth(p netip.Prefix, n int64, suffix string) *Value {
	distance := big.NewInt(n)
	if n < 0 {
		distance.Add(distance, new(big.Int).Lsh(big.NewInt(1), uint(p.Addr().BitLen()-p.Bits())))
	}
	if address := offset(p.Masked().Addr(), distance); p.Contains(address) {
		return NewString(address.String() + suffix)
	}
	return newBool(false)
}

// offset gives the zero address if the sum is out of range.
func offset(address netip.Addr, by *big.Int) (moved netip.Addr) {
	bytes := address.AsSlice()
	if sum := new(big.Int).Add(new(big.Int).SetBytes(bytes), by); sum.Sign() >= 0 && sum.BitLen() <= address.BitLen() {
		moved, _ = netip.AddrFromSlice(sum.FillBytes(bytes))
	}
	return moved
}

func addressText(address netip.Addr) *Value {
	if !address.IsValid() {
		fail(Invalid, "it counts past the last address")
	}
	return NewString(address.String())
}
