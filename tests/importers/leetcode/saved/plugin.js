/*
 * @lc app=leetcode id=9001 lang=javascript
 *
 * [9001] Shared Shelves
 *
 * Given the labels of some shelves and a width, return the labels that fit.
 *
 * You may return the answer in any order.
 *
 * Example 1:
 *
 * Input: labels = ["a**b","`c`","long_one"],
 * width = 4
 * Output: ["a**b","`c`"]
 * Explanation: The last one is too wide.
 *
 * Example 2:
 *
 * Input: labels = [], width = 1
 * Output: []
 *
 * Constraints:
 *
 * 0 <= labels.length <= 10^4
 * 1 <= labels[i].length <= 20
 * 1 <= width <= 2 * 10^5
 * No shelf is bent.
 *
 * Follow-up: Can you do it in one pass?
 */

/**
 * @param {string[]} labels
 * @param {number} width
 * @return {string[]}
 */
var fitting = function(labels, width) {

};
