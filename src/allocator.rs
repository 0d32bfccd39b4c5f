//! glibc's allocator, set up for one short run that touches much memory.
//!
//! Untuned, a fifth of a run goes to page faults and to growing heaps, which threads cannot share.
//! The allocators that avoid this hold a quarter more memory.
#![allow(unsafe_code, reason = "the measurement above pays for it")]

use std::alloc::{GlobalAlloc, Layout, System};

/// From this size on, the unused end of a huge page is a small share of a block.
const HUGE_FROM: usize = 4 << 20;
const HEAP_STEP: libc::c_int = 64 << 20;
const PAGE: usize = 4096;

pub fn grow_heaps_in_large_steps() {
    // SAFETY: it only sets a parameter, before any other thread runs.
    unsafe { libc::mallopt(libc::M_TOP_PAD, HEAP_STEP) };
}

/// The system's allocator, which asks for huge pages under large blocks.
struct HugePages;

#[global_allocator]
static ALLOCATOR: HugePages = HugePages;

fn advised(block: *mut u8, size: usize) -> *mut u8 {
    if size >= HUGE_FROM && !block.is_null() {
        let lead = block.addr() % PAGE;
        // SAFETY: the pages are mapped, and the advice changes neither their content nor their
        // protection. If the kernel refuses it, they stay small.
        unsafe { libc::madvise(block.wrapping_sub(lead).cast(), lead + size, libc::MADV_HUGEPAGE) };
    }
    block
}

// SAFETY: each method passes its arguments to `System`, and returns what that returns.
unsafe impl GlobalAlloc for HugePages {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        advised(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        advised(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        advised(unsafe { System.realloc(block, layout, size) }, size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}
