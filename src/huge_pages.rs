//! The binary's allocator: the system's, with huge pages for large blocks.
//!
//! On large inputs, a third of the time goes to touching fresh memory 4 KiB at a time.

use std::alloc::{GlobalAlloc, Layout, System};

/// Below this, rounding up to a huge page of 2 MiB would waste too much.
const LARGE: usize = 4 << 20;

#[global_allocator]
static ALLOCATOR: HugePages = HugePages;

struct HugePages;

// SAFETY: every block comes from `System` and goes back to it. Advice changes no contents.
unsafe impl GlobalAlloc for HugePages {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        unsafe { advised(System.alloc(layout), layout.size()) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        unsafe { advised(System.alloc_zeroed(layout), layout.size()) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        unsafe { advised(System.realloc(block, layout, size), size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

/// # Safety
///
/// `block` is null, or a live block from `System`.
#[inline]
unsafe fn advised(block: *mut u8, size: usize) -> *mut u8 {
    if size >= LARGE && !block.is_null() {
        // Advice for less than the whole mapping would split it, and `realloc` could not move it.
        unsafe {
            let header = block.addr() % libc::sysconf(libc::_SC_PAGESIZE) as usize;
            let len = header + libc::malloc_usable_size(block.cast());
            libc::madvise(block.wrapping_sub(header).cast(), len, libc::MADV_HUGEPAGE);
        }
    }
    block
}
