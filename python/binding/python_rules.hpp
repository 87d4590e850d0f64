#pragma once

#include "conversions.hpp"

namespace grundy::python {

/// Rules that run the functions of _rules.py's `Rules`. Whoever uses them must hold the GIL.
Rules make_rules(std::string name, std::size_t arity, const py::object& moves,
                 const py::object& legal);

}  // namespace grundy::python
