#include "core/failure.hpp"

#include <new>

#include "core/text.hpp"
#include "grundy/error.hpp"

namespace grundy {

Failure current_failure() try { throw; } catch (const BadInput& error) {
  return {Failure::Kind::bad_input, error.what()};
} catch (const OutOfReach& error) {
  return {Failure::Kind::out_of_reach, error.what()};
} catch (const OutOfTime& error) {
  return {Failure::Kind::out_of_time, error.what()};
} catch (const std::bad_alloc&) {
  return {Failure::Kind::out_of_reach, "the system has no more memory; ask for less"};
} catch (const Interrupted& error) {
  return {Failure::Kind::interrupted, error.what()};
} catch (const IoError& error) {
  return {Failure::Kind::io, error.what()};
} catch (const std::exception& error) {
  return {Failure::Kind::internal, fmt::format("internal error: {}", error.what())};
}

}  // namespace grundy
