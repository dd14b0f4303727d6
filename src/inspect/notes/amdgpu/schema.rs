//! The keys and types of HSA's metadata, from version 3 of the code object on.

use rmpv::ValueRef;

/// Whether a value is right for its key.
type Check = fn(&ValueRef<'_>) -> bool;

const VALUE_KINDS: &str = "by_value global_buffer dynamic_shared_pointer sampler image pipe queue";
const HIDDEN_KINDS: &str = "block_count_x block_count_y block_count_z group_size_x group_size_y \
    group_size_z remainder_x remainder_y remainder_z global_offset_x global_offset_y \
    global_offset_z grid_dims none printf_buffer hostcall_buffer heap_v1 default_queue \
    completion_action multigrid_sync_arg dynamic_lds_size private_base shared_base queue_ptr";

pub(super) fn is_valid_hsa(root: &ValueRef<'_>) -> bool {
    is_record(root, "amdhsa.version amdhsa.kernels", |key| {
        Some(match key {
            "amdhsa.version" => is_integers::<2>,
            "amdhsa.printf" => |value| is_list(value, is_string),
            "amdhsa.kernels" => |value| is_list(value, is_kernel),
            _ => return None,
        })
    })
}

fn is_kernel(kernel: &ValueRef<'_>) -> bool {
    const COUNTS: &str = ".kernarg_segment_size .group_segment_fixed_size \
        .private_segment_fixed_size .kernarg_segment_align .wavefront_size .sgpr_count .vgpr_count \
        .max_flat_workgroup_size";
    is_record(kernel, ".name .symbol", |_| None)
        && is_record(kernel, COUNTS, |key| {
            Some(match key {
                ".name" | ".symbol" | ".vec_type_hint" | ".device_enqueue_symbol" => is_string,
                ".language" => |value| {
                    matches!(
                        string(value),
                        Some("OpenCL C" | "OpenCL C++" | "HCC" | "HIP" | "OpenMP" | "Assembler")
                    )
                },
                ".language_version" => is_integers::<2>,
                ".reqd_workgroup_size" | ".workgroup_size_hint" | ".cluster_dims" => {
                    is_integers::<3>
                }
                ".args" => |value| is_list(value, is_argument),
                ".uses_dynamic_stack" => is_boolean,
                ".sgpr_spill_count" | ".vgpr_spill_count" | ".uniform_work_group_size" => {
                    is_integer
                }
                _ if is_one_of(Some(key), COUNTS) => is_integer,
                _ => return None,
            })
        })
}

fn is_argument(argument: &ValueRef<'_>) -> bool {
    is_record(argument, ".size .offset .value_kind", |key| {
        Some(match key {
            ".name" | ".type_name" => is_string,
            ".size" | ".offset" | ".pointee_align" => is_integer,
            ".value_kind" => |value| {
                let hidden = string(value).and_then(|kind| kind.strip_prefix("hidden_"));
                is_one_of(string(value), VALUE_KINDS) || is_one_of(hidden, HIDDEN_KINDS)
            },
            ".address_space" => {
                |value| is_one_of(string(value), "private global constant local generic region")
            }
            ".access" | ".actual_access" => {
                |value| is_one_of(string(value), "read_only write_only read_write")
            }
            ".is_const" | ".is_restrict" | ".is_volatile" | ".is_pipe" => is_boolean,
            _ => return None,
        })
    })
}

/// A map with each of the space-separated `required` keys. Keys with no check may have any value.
fn is_record(value: &ValueRef<'_>, required: &str, check_for: fn(&str) -> Option<Check>) -> bool {
    let ValueRef::Map(entries) = value else { return false };
    required.split(' ').all(|name| entries.iter().any(|(key, _)| string(key) == Some(name)))
        && entries
            .iter()
            .all(|(key, value)| string(key).and_then(check_for).is_none_or(|check| check(value)))
}

fn is_list(value: &ValueRef<'_>, check: Check) -> bool {
    value.as_array().is_some_and(|items| items.iter().all(check))
}

fn is_integers<const COUNT: usize>(value: &ValueRef<'_>) -> bool {
    value.as_array().is_some_and(|items| items.len() == COUNT) && is_list(value, is_integer)
}

fn is_one_of(word: Option<&str>, words: &str) -> bool {
    words.split(' ').any(|known| Some(known) == word)
}

fn string<'v>(value: &'v ValueRef<'_>) -> Option<&'v str> {
    if let ValueRef::String(text) = value { text.as_str() } else { None }
}

fn is_string(value: &ValueRef<'_>) -> bool {
    matches!(value, ValueRef::String(_))
}

fn is_integer(value: &ValueRef<'_>) -> bool {
    matches!(value, ValueRef::Integer(_))
}

fn is_boolean(value: &ValueRef<'_>) -> bool {
    matches!(value, ValueRef::Boolean(_))
}
