//! glibc's allocator, set up for one short run that touches much memory.
//!
//! Untuned, a fifth of a run goes to page faults and to growing heaps, which threads cannot share.
//! The allocators that avoid this hold a quarter more memory.
#![allow(unsafe_code, reason = "the measurement above pays for it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, Ordering};

const PAGE: usize = 4 << 10;
const HUGE_PAGE: usize = 2 << 20;
/// The size and the alignment of the heaps that glibc gives to threads.
const HEAP: usize = 64 << 20;
/// From this size on, a block is mapped by itself, so that it can grow and go without leaving a hole.
const MAPPED_FROM: usize = 512 << 10;
/// From this size on, the unused end of a huge page is a small share of a block.
const HUGE_FROM: usize = 3 * HUGE_PAGE;

pub fn grow_heaps_in_large_steps() {
    // SAFETY: these only set parameters, before any other thread runs.
    unsafe {
        libc::mallopt(libc::M_TOP_PAD, HEAP as libc::c_int);
        libc::mallopt(libc::M_MMAP_THRESHOLD, MAPPED_FROM as libc::c_int);
    }
}

/// The system's allocator, which asks for huge pages under large blocks and well-used heaps.
struct HugePages;

#[global_allocator]
static ALLOCATOR: HugePages = HugePages;

/// By the low bits of its number, whether a heap has been given huge pages.
static IS_HUGE: [AtomicBool; 1024] = [const { AtomicBool::new(false) }; 1024];

#[inline]
fn advised(block: *mut u8, size: usize) -> *mut u8 {
    let is_huge = &IS_HUGE[block.addr() / HEAP % IS_HUGE.len()];
    if size >= HUGE_FROM {
        let lead = block.addr() % PAGE;
        ask_for_huge_pages(block.wrapping_sub(lead), lead + size);
    } else if !is_huge.load(Ordering::Relaxed)
        && size < MAPPED_FROM
        && block.addr() % HEAP >= HUGE_PAGE
    {
        is_huge.store(true, Ordering::Relaxed);
        ask_for_huge_pages(block.wrapping_sub(block.addr() % HEAP), HEAP);
    }
    block
}

#[cold]
fn ask_for_huge_pages(start: *mut u8, length: usize) {
    // SAFETY: the advice changes neither content nor protection, so any range will do. Where the
    // kernel refuses it, pages stay small.
    unsafe { libc::madvise(start.cast(), length, libc::MADV_HUGEPAGE) };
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
